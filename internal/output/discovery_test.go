package output

import (
	"encoding/xml"
	"fmt"
	"strings"
	"testing"
)

func TestSitemapsKeepToTheProtocol(t *testing.T) {
	entries := []SitemapEntry{{URL: "https://ex.test/" + strings.Repeat("x", maxURL)}}
	for i := range maxEntries + 1 {
		entries = append(entries, SitemapEntry{URL: fmt.Sprintf("https://ex.test/?a=%d&b=<", i)})
	}
	var counts []int
	var last string
	for _, text := range Sitemaps(entries) {
		var set struct {
			Locs []string `xml:"url>loc"`
		}
		if err := xml.Unmarshal([]byte(text), &set); err != nil {
			t.Fatal(err)
		}
		counts, last = append(counts, len(set.Locs)), set.Locs[len(set.Locs)-1]
	}
	if fmt.Sprint(counts) != "[50000 1]" || last != entries[len(entries)-1].URL {
		t.Errorf("sitemaps of %v entries, the last of which is %q", counts, last)
	}
}
