package group_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/llmspipe/llmspipe/pkg/extract"
	"github.com/llmspipe/llmspipe/pkg/group"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

var wares = []string{"Bowls", "Mugs", "Jugs", "Plates", "Vases"}

// fillIn writes a template for one of the wares: its name for @, and the next one's for +.
func fillIn(template string, ware int) string {
	return strings.NewReplacer("@", wares[ware], "+", wares[(ware+1)%len(wares)]).Replace(template)
}

func waresURL(name string) string { return "https://ex.test/" + name }

// groupWares returns the record of the first ware, as the stage writes it.
func groupWares(t testing.TB, records []stream.Record) stream.Record {
	t.Helper()
	for record, err := range group.Run(context.Background(), stream.Of(records...), group.Options{Name: "Pots"}) {
		if err != nil {
			t.Fatal(err)
		}
		if record.URL() == waresURL(wares[0]) {
			return record
		}
	}
	t.Fatal("the page is gone")
	return stream.Record{}
}

func markdownWares(template string, count int) []stream.Record {
	var records []stream.Record
	for i, name := range wares[:count] {
		page := stream.Page(waresURL(name)).WithText(stream.Heading, name)
		records = append(records, page.WithText(stream.Markdown, fillIn(template, i)))
	}
	return records
}

const (
	ownText     = "# @\n\nWe throw + and @."
	ownSections = "# @\n\n## Clay\n\nSoft +.\n\n%[1]s## Glaze\n\nShiny +.\n\n%[1]s## Fire\n\nHot +."
)

func TestWhatTheThemeRepeatsIsRemoved(t *testing.T) {
	sections := func(between string) string { return fmt.Sprintf(ownSections, between) }
	for name, c := range map[string]struct{ template, want string }{
		"at the end":     {ownText + "\n\n## Feedback\n\nHelpful?\n\n---\n\nCC BY 4.0", ownText},
		"at the top":     {"Beta docs!\n\n# @\n\n> Sign up now.\n\nWe throw + and @.", ownText},
		"a link differs": {ownText + "\n\n[Улучшить текст](https://git.test/@.md)", ownText},
		"its own title":  {ownText + "\n\nYou have been reading @, by the potters.", ownText},
		"a pager":        {ownText + "\n\nWeiter: [+](https://ex.test/+)", ownText},
		"a label":        {ownText + "\n\nNext →\n\n[+](https://ex.test/+)", ownText},
		"a date":         {ownText + "\n\nStand: 3. + 2024", ownText},
		"a stamp":        {"# @\n\nLast updated on + 3, 2024\n\nWe throw + and @.", ownText},
		"between":        {sections("[↑ 先頭へ](#top)\n\n"), sections("")},
		"pager between":  {sections("Suivant : [+](#+), haut : [@](#top)\n\n"), sections("")},
	} {
		t.Run(name, func(t *testing.T) {
			if got := groupWares(t, markdownWares(c.template, 5)).Text(stream.Markdown); got != fillIn(c.want, 0) {
				t.Errorf("got %q", got)
			}
			if got := groupWares(t, markdownWares(c.template, 2)).Text(stream.Markdown); got != fillIn(c.template, 0) {
				t.Errorf("two pages are enough: %q", got)
			}
		})
	}
}

func TestWhatAnAuthorRepeatsStays(t *testing.T) {
	for name, template := range map[string]string{
		"a heading":        "# Same\n\n## Description\n\nWe throw +.",
		"in the middle":    ownText + "\n\nShared in the middle.\n\nMore +.",
		"code":             "# @\n\n```\nimport x\n```\n\nOwn +.\n\n```\nx.run()\n\nend\n```",
		"a whole section":  ownText + "\n\n## Result of @\n\nNothing.",
		"shared methods":   ownText + strings.Repeat("\n\n### `fn clone()`\n\nCopies it.", 16),
		"all the text":     "# @\n\nAll the text there is.",
		"see also":         ownText + "\n\nSee also [+](https://ex.test/+)",
		"a list of links":  ownText + "\n\n- [+](https://ex.test/+)",
		"images":           "# @\n\n![](https://ex.test/+.png)\n\nWe throw +.",
		"a lead":           "# @\n\nThis page is about @.\n\nWe throw +.",
		"a date on top":    "# @\n\nReleased: 3 + 2024\n\nWe throw +.",
		"a label":          "# @\n\n## A\n\n**Returns**\n\nA +.\n\n## B\n\n**Returns**\n\nTwo +.",
		"a cross-referral": fmt.Sprintf(ownSections, "Read on in [+](https://ex.test/+).\n\n"),
	} {
		if got := groupWares(t, markdownWares(template, 5)).Text(stream.Markdown); got != fillIn(template, 0) {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

const (
	firstText = "Centre the clay for @ on the wheel, and open it slowly with both of your thumbs."
	lastText  = "Trim the foot of the + when the clay is as hard as leather, and not before that."
	ownAdvice = "Never fire indoors without a vent, because the fumes are poisonous."
	themeText = "Our shop has all that you need to make @, and ships it for free."
)

// extractedWares puts extra between the two paragraphs of the first page, and shared on every page.
func extractedWares(t *testing.T, extra, shared string) []stream.Record {
	t.Helper()
	var fetched, records []stream.Record
	for i, name := range wares {
		body := "<main><h1>@</h1><p>" + firstText + "</p>" + extra + shared + "<p>" + lastText + "</p></main>"
		fetched = append(fetched, stream.Page(waresURL(name)).WithText(stream.Body, fillIn(body, i)))
		extra = ""
	}
	for record, err := range extract.Run(context.Background(), stream.Of(fetched...), extract.Options{}) {
		if err != nil {
			t.Fatal(err)
		}
		records = append(records, record)
	}
	return records
}

// guessedBox looks like an advertisement to a rule that sees one page.
func guessedBox(html string) string {
	return `<div class="promo">` + html + `<button>Close</button></div>`
}

func TestProseThatOnePageHasIsPutBack(t *testing.T) {
	records := extractedWares(t, guessedBox("<h2>Fumes</h2><p>"+ownAdvice+"</p><p>"+themeText+"</p>"),
		guessedBox("<p>"+themeText+"</p>"))
	if alone := records[0].Text(stream.Markdown); strings.Contains(alone, ownAdvice) {
		t.Fatalf("extraction does not guess: %q", alone)
	}
	got := groupWares(t, records)
	want := fillIn("# @\n\n"+firstText+"\n\n## Fumes\n\n"+ownAdvice+"\n\n"+lastText, 0)
	if got.Text(stream.Markdown) != want || got.Int("leftOut") != 0 || got.Raw("removed") != "" {
		t.Errorf("got %q, left out %d", got.Text(stream.Markdown), got.Int("leftOut"))
	}
	if single := groupWares(t, records[:1]).Text(stream.Markdown); strings.Contains(single, ownAdvice) {
		t.Errorf("one page is evidence: %q", single)
	}
}

func TestAnExcerptOfAnotherPageIsNotPutBack(t *testing.T) {
	excerpt := fillIn(lastText, 2)[:len(lastText)-2] + "…"
	got := groupWares(t, extractedWares(t, guessedBox("<p>"+excerpt+"</p>"), ""))
	if strings.Contains(got.Text(stream.Markdown), "…") {
		t.Errorf("got %q", got.Text(stream.Markdown))
	}
}

func TestProseThatIsRemovedOnEvidenceIsCounted(t *testing.T) {
	got := groupWares(t, extractedWares(t, "<nav><p>"+ownAdvice+"</p></nav>", "<nav><p>"+themeText+"</p></nav>"))
	if strings.Contains(got.Text(stream.Markdown), ownAdvice) || got.Int("leftOut") != len(ownAdvice) {
		t.Errorf("got %q, left out %d", got.Text(stream.Markdown), got.Int("leftOut"))
	}
}

func TestPuttingBackAfterAUsersEdit(t *testing.T) {
	first, last := fillIn(firstText, 0), fillIn(lastText, 0)
	join := func(blocks ...string) string { return strings.Join(blocks, "\n\n") }
	for name, c := range map[string]struct{ edited, want string }{
		"lines are added":    {join("# B", "Draft", first, last), join("# B", "Draft", first, ownAdvice, last)},
		"a line is changed":  {join("# B", "Other.", last), join("# B", "Other.", ownAdvice, last)},
		"it is now in code":  {join("# B", "```\n"+first+"\n\nx\n```"), join("# B", "```\n"+first+"\n\nx\n```", ownAdvice)},
		"a part is deleted":  {join("# B", last), join("# B", last)},
		"all is written new": {join("# B", "Eins.", "Zwei."), join("# B", "Eins.", "Zwei.")},
	} {
		records := extractedWares(t, guessedBox("<p>"+ownAdvice+"</p>"), "")
		records[0] = records[0].WithText(stream.Markdown, c.edited)
		got := groupWares(t, records)
		isReported := got.Int("leftOut") > 0
		if got.Text(stream.Markdown) != c.want || isReported != (c.want == c.edited) {
			t.Errorf("%s: got %q, left out %d", name, got.Text(stream.Markdown), got.Int("leftOut"))
		}
	}
}

func FuzzOwnTextSurvivesTheTheme(f *testing.F) {
	f.Add("# T\n\n## NAME\n\nx - y\n\n- [a](b)\n1. `c` ![d](e)\n\n> q\n\n```\nz\n```\nEnd. Now")
	f.Fuzz(func(t *testing.T, shared string) {
		shared = strings.ToValidUTF8(shared, "")
		got := groupWares(t, markdownWares(shared+"\n\nOwn +\n\n"+shared, 3))
		if got.Type() == stream.TypePage && !strings.Contains(got.Text(stream.Markdown), "Own Mugs") {
			t.Errorf("the page's own text is lost: %q", got.Text(stream.Markdown))
		}
	})
}
