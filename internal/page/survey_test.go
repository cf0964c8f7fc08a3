package page

import "testing"

func TestOnlyADoubtfulPageGetsAFurtherPass(t *testing.T) {
	for source, want := range map[string]bool{
		`<noscript><div>Turn on <b>scripts</b></div></noscript>`: false,
		`<noscript><img src="a"></noscript><div>`:                false,
		`<b>a<!-- b --></b><p>`:                                  false,
		`<noscript><div>a</noscript>`:                            true,
		`<noscript><div><p>a</div></p></noscript>`:               true,
		`<noscript><iframe></noscript>`:                          true,
		`<b>a<!-- </b> --><p>`:                                   true,
		`<b>a<p>`:                                                true,
	} {
		s := surveyOf(source)
		if got := s.missingEndTags || s.unclosedFormatting; got != want {
			t.Errorf("%s: got %v", source, got)
		}
	}
}
