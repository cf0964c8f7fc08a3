package output

import (
	"encoding/xml"
	"strings"
	"time"
)

// RobotsFile returns a robots.txt that allows everything and names the index and,
// unless its URL is empty, the sitemap.
func RobotsFile(indexURL, sitemapURL string) string {
	text := "# An index of this site for language models: " + indexURL + "\n\nUser-agent: *\nAllow: /\n"
	if sitemapURL != "" {
		text += "\nSitemap: " + sitemapURL + "\n"
	}
	return text
}

// A SitemapEntry is one address of a sitemap.
type SitemapEntry struct {
	URL     string
	LastMod string // left out unless it is a W3C date or time
}

// The limits of the sitemap protocol.
const (
	maxEntries = 50_000
	maxBytes   = 50_000_000
	maxURL     = 2047
)

// Sitemaps returns one sitemap, or as many as the limits of the protocol
// require. It leaves out an address that is too long for them.
func Sitemaps(entries []SitemapEntry) []string {
	var sitemaps []string
	var body strings.Builder
	count := 0
	for _, entry := range entries {
		if len(entry.URL) > maxURL {
			continue
		}
		line := entry.element("url")
		if count == maxEntries || body.Len()+len(line) > maxBytes {
			sitemaps, count = append(sitemaps, document("urlset", body.String())), 0
			body.Reset()
		}
		body.WriteString(line)
		count++
	}
	return append(sitemaps, document("urlset", body.String()))
}

// SitemapIndex returns the file that lists several sitemaps.
func SitemapIndex(urls []string) string {
	var body strings.Builder
	for _, url := range urls {
		body.WriteString(SitemapEntry{URL: url}.element("sitemap"))
	}
	return document("sitemapindex", body.String())
}

func document(root, body string) string {
	return xml.Header + "<" + root + ` xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">` + "\n" + body + "</" +
		root + ">\n"
}

func (e SitemapEntry) element(name string) string {
	var out strings.Builder
	out.WriteString("  <" + name + "><loc>")
	_ = xml.EscapeText(&out, []byte(e.URL)) // a strings.Builder cannot fail
	out.WriteString("</loc>")
	if isDate(e.LastMod) {
		out.WriteString("<lastmod>" + e.LastMod + "</lastmod>")
	}
	out.WriteString("</" + name + ">\n")
	return out.String()
}

func isDate(text string) bool {
	for _, form := range []string{time.DateOnly, time.RFC3339, "2006-01-02T15:04Z07:00"} {
		if _, err := time.Parse(form, text); err == nil {
			return true
		}
	}
	return false
}
