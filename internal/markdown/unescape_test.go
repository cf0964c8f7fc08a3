package markdown

import "testing"

func TestEntityAt(t *testing.T) {
	for text, want := range map[string]string{
		"&amp;b": "&amp;", "&semi;": "&semi;", "&#59;": "&#59;", "&#X1F600;": "&#X1F600;", "&frac12;": "&frac12;",
		"&CounterClockwiseContourIntegral;": "&CounterClockwiseContourIntegral;",

		"": "", "a&amp;": "", "&amp": "", "&copyright;": "", "&nosuch;": "", "&b=2&copy;": "", "&amp &lt;": "",
		"&#;": "", "&#x;": "", "&#87654321;": "", "&#xabcdef0;": "",
	} {
		if got := EntityAt(text); got != want {
			t.Errorf("EntityAt(%q) = %q, want %q", text, got, want)
		}
	}
	if got, want := Unescape(`?a&copy=\*&lt;`), "?a&copy=*<"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
