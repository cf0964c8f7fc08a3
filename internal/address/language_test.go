package address

import "testing"

func TestLanguageTags(t *testing.T) {
	for name, want := range map[string]bool{
		"de": true, "pt-BR": true, "pt_br": true, "zh-Hant-TW": true, "api": false, "js": false, "go-to": false, "": false,
	} {
		if got := IsLanguage(name); got != want {
			t.Errorf("IsLanguage(%q) = %v", name, got)
		}
	}
	if !SameLanguage("pt_BR", " PT") || SameLanguage("pt", "es") || SameLanguage("", "") {
		t.Error("SameLanguage must compare the language alone, and find none in an empty tag")
	}
	if !SameTag("pt_BR", "pt-br") || SameTag("pt-BR", "pt") {
		t.Error("SameTag must disregard the spelling, and not the region")
	}
}
