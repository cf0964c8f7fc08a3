package sitemap

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"net/mail"
	"regexp"
	"slices"
	"strings"
	"time"

	"golang.org/x/net/html/charset"

	"github.com/llmspipe/llmspipe/internal/address"
)

// An xmlItem is a sitemap's url or sitemap element, an RSS item or an Atom entry.
type xmlItem struct {
	name  xml.Name
	depth int

	locations        []string
	base, guid, date string
	languages        map[string]string // by address
}

type xmlReader struct {
	list  List
	depth int
	item  *xmlItem
	text  []byte
	base  string // the root's xml:base

	transcoded bool
}

// Where a damaged file can be taken up again: at its root, and at its next item.
var (
	sitemapRoot = regexp.MustCompile(`<(urlset|sitemapindex)[\s>]`)
	itemStart   = regexp.MustCompile(`<(url|sitemap|item|entry)[\s>]`)
)

var rootEnd = regexp.MustCompile(`</(\w+:)?(urlset|sitemapindex|rss|feed|RDF)\s*>`)

// placeholder matches what a template writes where it lacks the site's address.
var placeholder = regexp.MustCompile(`^(?:(?:None|null|undefined|nil)\b|\{\{)`)

var rootNames = []string{"urlset", "sitemapindex", "rss", "feed", "RDF"}

// maxPreamble is how far into a file its root is looked for, past a template's stray output.
const maxPreamble = 16 << 10

// parseXML is lenient, as sitemaps made from templates need: a bare & is text,
// and a bad character costs at most its own item.
func parseXML(data []byte) (List, error) {
	var reader xmlReader
	offset, damage := reader.read(data)
	for err := damage; err != nil && !errors.Is(err, errNotAList); {
		next := itemStart.FindIndex(data[min(offset, len(data)):])
		if next == nil || reader.transcoded {
			break
		}
		data, reader.depth = data[offset+next[0]:], 1
		offset, err = reader.read(data)
	}
	switch pages := reader.list.Pages; {
	case arePlaceholders(pages):
		return List{}, fmt.Errorf("its entries are no URLs, such as %.40q", pages[0].URL)
	case damage != nil && !errors.Is(damage, errNotAList) && !rootEnd.Match(data):
		return reader.list, fmt.Errorf("%w: %w", errCut, damage)
	}
	return reader.list, damage
}

// arePlaceholders reports whether every entry is a placeholder, or the same bare word as the others.
func arePlaceholders(pages []Entry) bool {
	for _, page := range pages {
		isRepeatedWord := len(pages) > 1 && page.URL == pages[0].URL && !strings.ContainsAny(page.URL, "./?")
		if !isRepeatedWord && !placeholder.MatchString(page.URL) {
			return false
		}
	}
	return len(pages) > 0
}

// read goes on until the end or the first damage, and returns how far it got, which is at least one byte.
func (r *xmlReader) read(data []byte) (int, error) {
	decoder := xml.NewDecoder(bytes.NewReader(data))
	decoder.Strict = false
	decoder.CharsetReader = func(label string, input io.Reader) (io.Reader, error) {
		if strings.HasPrefix(strings.ToLower(label), "utf") { // a byte order mark has been acted on
			return input, nil
		}
		r.transcoded = true // the decoder's offsets are then not those of data
		return charset.NewReaderLabel(label, input)
	}
	started := r.depth > 0
	for {
		token, err := decoder.RawToken()
		switch {
		case err != nil && !started:
			return 0, errNotAList
		case errors.Is(err, io.EOF) && r.depth <= 0:
			return len(data), nil
		case errors.Is(err, io.EOF):
			r.finishItem()
			return len(data), errors.New("the XML ends too early")
		case err != nil:
			r.finishItem()
			return max(int(decoder.InputOffset()), 1), fmt.Errorf("the XML is damaged: %w", err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			if !started && !slices.Contains(rootNames, token.Name.Local) {
				return 0, errNotAList
			}
			started = true
			r.start(token)
		case xml.CharData:
			r.text = append(r.text, token...)
		case xml.EndElement:
			r.end(token.Name)
		}
	}
}

func (r *xmlReader) start(element xml.StartElement) {
	r.depth++
	r.text = r.text[:0]
	switch name := element.Name; {
	case r.item == nil && slices.Contains([]string{"url", "sitemap", "item", "entry"}, name.Local):
		r.item = &xmlItem{name: name, depth: r.depth, base: baseIn(element, r.base)}
	case r.depth == 1:
		r.base = baseIn(element, "")
	case r.item != nil && r.depth == r.item.depth+1 && name.Local == "link":
		r.item.link(element)
	}
}

// baseIn returns the xml:base that is in force in an element, given that of its parent.
func baseIn(element xml.StartElement, outer string) string {
	for _, attribute := range element.Attr {
		if attribute.Name == (xml.Name{Space: "xml", Local: "base"}) {
			return joinLinks(outer, strings.TrimSpace(attribute.Value))
		}
	}
	return outer
}

// joinLinks resolves a link against a base that may be empty, or relative itself.
func joinLinks(base, link string) string {
	if parsed, err := address.Parse(base); err == nil {
		if joined, err := address.Resolve(parsed, link); err == nil {
			return joined.String()
		}
	}
	if link == "" || strings.HasPrefix(link, "/") || strings.Contains(link, "://") {
		return link
	}
	return base[:strings.LastIndexByte(base, '/')+1] + link
}

// link reads an Atom link or a sitemap's xhtml:link.
func (item *xmlItem) link(element xml.StartElement) {
	attributes := map[string]string{}
	for _, attribute := range element.Attr {
		attributes[attribute.Name.Local] = strings.TrimSpace(attribute.Value)
	}
	switch {
	case cmp.Or(attributes["rel"], "alternate") != "alternate":
	case item.name.Local == "entry":
		if len(item.locations) == 0 && attributes["href"] != "" {
			item.locations = []string{joinLinks(baseIn(element, item.base), attributes["href"])}
		}
	case attributes["hreflang"] != "" && attributes["hreflang"] != "x-default":
		if item.languages == nil {
			item.languages = map[string]string{}
		}
		item.languages[attributes["href"]] = attributes["hreflang"]
	}
}

func (r *xmlReader) end(name xml.Name) {
	r.depth--
	item := r.item
	if item == nil {
		return
	}
	text := bytes.TrimSpace(r.text)
	isAbsolute := bytes.HasPrefix(text, []byte("http"))
	switch {
	case name == item.name && r.depth <= item.depth: // also where a child was never closed
		if isAbsolute && (name.Local == "url" || name.Local == "sitemap") { // an item with no <loc> around its URL
			item.guid = string(text)
		}
		r.depth = item.depth - 1
		r.finishItem()
	case r.depth != item.depth || name.Space != item.name.Space || len(text) == 0: // such as image:loc
	case name.Local == "loc", name.Local == "link" && item.name.Local == "item" && len(item.locations) == 0:
		item.locations = append(item.locations, string(text))
	case name.Local == "guid" && isAbsolute:
		item.guid = string(text)
	case name.Local == "lastmod", name.Local == "updated":
		item.date = string(text)
	case name.Local == "pubDate" && item.date == "":
		if date, err := mail.ParseDate(string(text)); err == nil {
			item.date = date.Format(time.RFC3339)
		}
	}
	r.text = r.text[:0]
}

func (r *xmlReader) finishItem() {
	item := r.item
	r.item = nil
	if item == nil {
		return
	}
	if len(item.locations) == 0 && item.guid != "" {
		item.locations = []string{item.guid}
	}
	for _, location := range item.locations {
		if item.name.Local == "sitemap" {
			r.list.Sitemaps = append(r.list.Sitemaps, location)
		} else {
			r.list.Pages = append(r.list.Pages, Entry{URL: location, LastMod: item.date, Lang: item.languages[location]})
		}
	}
}
