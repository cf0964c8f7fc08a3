package plaintext

import "testing"

func TestInert(t *testing.T) {
	for text, want := range map[string]string{
		"a\x1b]0;title\x07\x1b[2J b\u009b2J\x7f\x00": "a]0;title[2J b2J",
		"\tcode\n\né\u00a0—\u200d":                   "\tcode\n\né\u00a0—\u200d",
		"# a\u202egpj.exe\n\n\u202bשלום\u202c":       "# agpj.exe\n\n\u202bשלום\u202c",
	} {
		if got := Inert(text); got != want {
			t.Errorf("%q: got %q", text, got)
		}
	}
}

func TestALineKeepsItsDirection(t *testing.T) {
	if got := Line("a \u202e b\u2067c\u2069 שלום\u200f"); got != "a bc שלום\u200f" {
		t.Errorf("got %q", got)
	}
}
