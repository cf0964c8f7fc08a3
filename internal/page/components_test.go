package page

import (
	"strings"
	"testing"
)

func TestEmptyComponentsAreFoundButNotControls(t *testing.T) {
	for source, want := range map[string]string{
		`<p>a/b</p><kiln-chart data-src="/a.csv"></kiln-chart>`:                    "kiln-chart",
		"<main><kiln-chart>\n</kiln-chart><cone-table></cone-table></main>":        "kiln-chart cone-table",
		`<kiln-chart>Cone 6</kiln-chart>`:                                          "",
		`<nav><kiln-chart></kiln-chart></nav>`:                                     "",
		`<kiln-tabs><starlight-tabs-restore></starlight-tabs-restore></kiln-tabs>`: "",
		`<gcse:searchbox-only></gcse:searchbox-only>`:                              "",
		`/</`: "",
	} {
		if got := strings.Join(FindComponents(source).Empty, " "); got != want {
			t.Errorf("%s: got %q, want %q", source, got, want)
		}
	}
}
