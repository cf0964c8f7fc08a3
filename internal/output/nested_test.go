package output

import (
	"fmt"
	"testing"
)

func TestMainSubjects(t *testing.T) {
	chapter := func(title string, pages int, loose, cut bool) group {
		g := group{title: title, isLoose: loose, isCut: cut}
		for i := range pages {
			g.entries = append(g.entries, entry{page: &Page{Title: fmt.Sprintf("Page %d", i+1)}})
		}
		return g
	}
	book := []group{
		chapter("Admin", 2, true, false), chapter("Chapter 3. Limits", 1, false, false),
		chapter("Setup", 8, false, false), chapter("Backup", 9, false, false),
	}
	for _, c := range []struct {
		groups []group
		room   int
		want   string
	}{
		{book, longList, "Limits; Setup; Backup"},
		{book, 16, "Setup; Backup; and more"},
		{[]group{chapter("API", 20, true, false)}, longList, "“Page 1” to “Page 20”"},
		{[]group{chapter("Commands", 20, false, true)}, longList, "Commands (“Page 1” to “Page 20”)"},
	} {
		if got := mainSubjects(c.groups, 20, c.room); got != c.want {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}
