package markdown

import (
	"slices"
	"testing"
)

func TestALabelOverTwoLinesHasOnlyItsWords(t *testing.T) {
	text := "> - Part\n>   one\n>   - [Getting\r\n>     *started*](a.md) [](b.md)\n\n| [x > y](c.md) |\n|---|\n"
	want := []Entry{
		{Label: "Part one", Level: 1}, {Label: "Getting started", Target: "a.md", Level: 2}, {Target: "b.md", Level: 2},
	}
	if got := Contents(text); !slices.Equal(got, want) {
		t.Errorf("got %+v", got)
	}
	if got := LabelledLinks(text); len(got) != 3 || got[2].Label != "x > y" {
		t.Errorf("got %+v", got)
	}
}
