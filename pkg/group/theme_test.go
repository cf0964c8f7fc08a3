package group_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/llmspipe/llmspipe/pkg/extract"
	"github.com/llmspipe/llmspipe/pkg/group"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

var wares = []string{"Bowls", "Mugs", "Jugs", "Plates", "Vases", "Cups", "Tiles", "Urns", "Jars", "Lamps"}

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
		"a list":         {ownText + "\n\n- つぎ: [+](https://ex.test/+)", ownText},
		"after a list":   {ownText + "\n\n- Own +\n\n* Next: [+](https://ex.test/+)", ownText + "\n\n- Own +"},
		"above a name":   {ownText + "\n\n[Mend it](https://git.test/@)\n\nChanged by +", ownText},
		"and below it":   {ownText + "\n\nWas this of use?\n\nChanged by +\n\nThe potters' guild", ownText},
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
		"a heading":          "# Same\n\n## Description\n\nWe throw +.",
		"in the middle":      ownText + "\n\nShared in the middle.\n\nMore +.",
		"code":               "# @\n\n```\nimport x\n```\n\nOwn +.\n\n```\nx.run()\n\nend\n```",
		"a whole section":    ownText + "\n\n## Result of @\n\nNothing.",
		"shared methods":     ownText + strings.Repeat("\n\n### `fn clone()`\n\nCopies it.", 16),
		"all the text":       "# @\n\nAll the text there is.",
		"see also":           ownText + "\n\nSee also [+](https://ex.test/+)",
		"a list of links":    ownText + "\n\n- [+](https://ex.test/+)",
		"images":             "# @\n\n![](https://ex.test/+.png)\n\nWe throw +.",
		"a lead":             "# @\n\nThis page is about @.\n\nWe throw +.",
		"a date on top":      "# @\n\nReleased: 3 + 2024\n\nWe throw +.",
		"a label":            "# @\n\n## A\n\n**Returns**\n\nA +.\n\n## B\n\n**Returns**\n\nTwo +.",
		"a type":             fmt.Sprintf(ownSections, "Type: [+](https://ex.test/+)\n\n"),
		"a label at the end": ownText + "\n\n**Type**\n\nList of +",
		"a name at the end":  ownText + "\n\nWritten by +",
		"the last option":    ownText + "\n\n`--+` is hot\n\n`--help` help for @",
		"the last item":      ownText + "\n\n- Own +\n- Shared",
		"the first item":     "# @\n\n- **Namespace**\n\n  Of +\n\nWe throw +.",
		"after a lead-in":    "# @\n\nWe throw + like this:\n\nSlowly, and with wet hands.",
		"a cross-referral":   fmt.Sprintf(ownSections, "Read on in [+](https://ex.test/+).\n\n"),
	} {
		if got := groupWares(t, markdownWares(template, 5)).Text(stream.Markdown); got != fillIn(template, 0) {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

// withTemplates makes a page of each template, and returns the Markdown that the first one is left with.
func withTemplates(t *testing.T, templates ...string) string {
	t.Helper()
	var records []stream.Record
	for i, template := range templates {
		records = append(records, markdownWares(template, i+1)[i])
	}
	return groupWares(t, records).Text(stream.Markdown)
}

func times(count int, template string) []string { return slices.Repeat([]string{template}, count) }

func TestHowManyPagesMakeABlockTheThemes(t *testing.T) {
	const advertisement = "Our shop has all that you need, and ships it for free."
	plain := fmt.Sprintf(ownSections, "")
	for name, c := range map[string]struct {
		with, without string
		goesAt        int // of ten pages
	}{
		"a last line":      {ownText + "\n\nTell us what you think.", ownText, 6},
		"a warning":        {"# @\n\n> [!WARNING]\n> Wear a mask.\n\nWe throw + and @.", ownText, 9},
		"a first sentence": {"# @\n\nThis is experimental.\n\nWe throw + and @.", ownText, 9},
		"between sections": {strings.Replace(plain, "## Glaze", advertisement+"\n\n## Glaze", 1), plain, 9},
	} {
		for count, want := range map[int]string{c.goesAt: c.without, c.goesAt - 1: c.with} {
			got := withTemplates(t, slices.Concat(times(count, c.with), times(len(wares)-count, c.without))...)
			if got != fillIn(want, 0) {
				t.Errorf("%s on %d pages: got %q", name, count, got)
			}
		}
	}
}

func TestTheFirstPageHasHalfOfThePager(t *testing.T) {
	const next, previous = "Seuraava: [+](https://ex.test/+)", "Edellinen: [Before @](https://ex.test/before@)"
	others := times(4, ownText+"\n\n"+previous+" | "+next)
	if got := withTemplates(t, append([]string{ownText + "\n\n" + next}, others...)...); got != fillIn(ownText, 0) {
		t.Errorf("got %q", got)
	}
}

func TestAnAuthorsLinkAboveABarePagerStays(t *testing.T) {
	const own, pager = ownText + "\n\n[The plans](https://ex.test/plans)", "\n\n[+](https://ex.test/+)"
	if got := withTemplates(t, append([]string{own + pager}, times(4, ownText+pager)...)...); got != fillIn(own, 0) {
		t.Errorf("got %q", got)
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
	for i, name := range wares[:5] {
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

func TestAShortSentenceMayEndASectionOfEveryPage(t *testing.T) {
	template := strings.Replace(fmt.Sprintf(ownSections, ""), "## Glaze", "Returns nothing.\n\n## Glaze", 1)
	expect(t, withTemplates(t, times(len(wares), template)...), fillIn(template, 0))
}

func TestProseIsPutBackBetweenTwoLists(t *testing.T) {
	html := "<ul><li>Ash</li></ul>" + guessedBox("<p>"+ownAdvice+"</p>") + "<ol><li>Mix</li></ol>"
	got := groupWares(t, extractedWares(t, html, "")).Text(stream.Markdown)
	if !strings.Contains(got, "- Ash\n\n"+ownAdvice+"\n\n1. Mix") {
		t.Errorf("got %q", got)
	}
}

func TestShortItemsArePutBack(t *testing.T) {
	for html, want := range map[string]string{
		"<ul><li>Two pounds of ash</li><li>One of feldspar</li></ul>": "- Two pounds of ash\n- One of feldspar",
		"<p>Ann Potter</p><p>Third of November</p><p>Clay</p>":        "",
	} {
		got := groupWares(t, extractedWares(t, guessedBox(html), "")).Text(stream.Markdown)
		if got != fillIn("# @\n\n"+firstText+"\n\n"+strings.TrimLeft(want+"\n\n", "\n")+lastText, 0) {
			t.Errorf("%s: got %q", html, got)
		}
	}
}

func TestADescriptionShowsWhoseALineIs(t *testing.T) {
	for describes, isPutBack := range []bool{true, false} {
		records := extractedWares(t, guessedBox("<p>"+ownAdvice+"</p>"), "")
		records[describes] = records[describes].WithText(stream.Description, ownAdvice)
		if got := groupWares(t, records).Text(stream.Markdown); strings.Contains(got, ownAdvice) != isPutBack {
			t.Errorf("it describes page %d: got %q", describes, got)
		}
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

// The user's stage never saw what was set aside, so that must not come back past it.
func TestNothingIsPutBackAfterAUsersEdit(t *testing.T) {
	edited := "# B\n\nDraft\n\n" + fillIn(firstText, 0)
	records := extractedWares(t, guessedBox("<p>"+ownAdvice+"</p>"), "")
	records[0] = records[0].WithText(stream.Markdown, edited)
	if got := groupWares(t, records); got.Text(stream.Markdown) != edited || got.Int("leftOut") != len(ownAdvice) {
		t.Errorf("got %q, left out %d", got.Text(stream.Markdown), got.Int("leftOut"))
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

func TestWhatMostPagesLoseGoesWhereverItStands(t *testing.T) {
	const plea, more = "\n\nTell us what you think.", "\n\nMore of +."
	got := withTemplates(t, slices.Concat(times(1, ownText+plea+more), times(5, ownText+plea))...)
	if got != fillIn(ownText+more, 0) {
		t.Errorf("trimmed from the others: got %q", got)
	}
	const motto = "<p>" + themeText + "</p>"
	got = groupWares(t, extractedWares(t, motto, guessedBox(motto))).Text(stream.Markdown)
	if strings.Contains(got, themeText) || !strings.Contains(got, fillIn(lastText, 0)) {
		t.Errorf("set aside on the others: got %q", got)
	}
}

func TestExplainListsWhatIsRemovedAsTheThemes(t *testing.T) {
	var out strings.Builder
	records := markdownWares(ownText+"\n\nWas this \x1b[2Jof use?", 5)
	if err := group.Explain(t.Context(), &out, stream.Of(records...), group.Options{Name: "Pots"}); err != nil {
		t.Fatal(err)
	}
	const want = `    removed "Was this [2Jof use?": other pages repeat it`
	if strings.Count(out.String(), want) != len(records) || strings.Contains(out.String(), "We throw") {
		t.Errorf("got\n%s", &out)
	}
}
