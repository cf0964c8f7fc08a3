package output

import (
	"strings"
	"testing"

	"github.com/llmspipe/llmspipe/pkg/llmstxt"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

func TestAnEntityInALinkPutsNoControlCharacterInATwin(t *testing.T) {
	page := stream.Page("https://ex.test/a").WithText(stream.Markdown, "[Top](https://ex.test/a#b&#27;c)")
	site, err := Read(t.Context(), stream.Of(page), llmstxt.Document{Title: "Acme"}, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer site.Close()
	plan, err := site.Plan(Options{Twins: true})
	if err != nil {
		t.Fatal(err)
	}
	twin, _ := plan.Find(Twin)
	var text strings.Builder
	if err := twin.Write(&text); err != nil || !strings.Contains(text.String(), "[Top](https://ex.test/a.md#bc)") {
		t.Errorf("got %q, %v", text.String(), err)
	}
}
