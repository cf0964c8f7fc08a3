package markdown

import "testing"

func TestAPlaceIsFoundAfterEdits(t *testing.T) {
	original := SplitLines("# Kilns\n\n## Example\n\nSee [cones](https://a.example/c).\n\n## Example\n\nLast.")
	edited := SplitLines("Draft\n\n# Kilns\n\n## Example\n\n  See [cones](c.md).\n\n## Example\n\nChanged.")
	for line, want := range map[int]int{0: 2, 2: 4, 4: 6, 6: 8} {
		if got, found := edited.Find(original.PlaceOf(line)); !found || got != want {
			t.Errorf("line %d is found at %d (%t), want %d", line, got, found, want)
		}
	}
	for _, line := range []int{-1, 1, 8, 9} { // out of range, blank, changed, out of range
		if got, found := edited.Find(original.PlaceOf(line)); found {
			t.Errorf("line %d is found at %d", line, got)
		}
	}
	title := original.PlaceOf(0)
	for _, misspelled := range []Place{title + ".1", title + ".x", title + ".", "0" + title, "0", "?"} {
		if got, found := edited.Find(misspelled); found {
			t.Errorf("%q is found at %d", misspelled, got)
		}
	}
}
