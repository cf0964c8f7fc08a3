package prose

import (
	"slices"
	"strings"
	"testing"
)

func TestSkimKeepsTheOpeningAndEveryHeading(t *testing.T) {
	page := "# Tern\n\n## Setup\n\n" + strings.Repeat("It moves files.\n\n", 2*maxBlocks) +
		"## Use `tern` ##\n\n```\n# a comment\n```\n\n> ## Quoted\n\nLimits\n------\n\nNone.\n"
	all := Blocks(page)
	want := slices.Clone(all[:maxBlocks])
	for _, b := range all[maxBlocks:] {
		if b.IsHeading() {
			want = append(want, b)
		}
	}
	got := Skim(page)
	if !slices.Equal(got, want) || len(got) != maxBlocks+2 {
		t.Errorf("got  %+v\nwant %+v", got[maxBlocks:], want[maxBlocks:])
	}
}
