package plaintext

import "testing"

func TestSameLetters(t *testing.T) {
	for _, c := range []struct {
		a, b string
		want bool
	}{
		{"Getting started", "getting-started!", true},
		{"Über 2", "üBER2", true},
		{"a\xff", "A", true},
		{"…", "", true},
		{"Guide", "Guides", false},
		{"v1", "v2", false},
		{"", "a", false},
	} {
		if SameLetters(c.a, c.b) != c.want || SameLetters(c.b, c.a) != c.want {
			t.Errorf("%q and %q: want %v", c.a, c.b, c.want)
		}
	}
}
