package theme

import (
	"hash/maphash"
	"iter"
	"regexp"
	"strings"
	"unicode"

	"github.com/llmspipe/llmspipe/internal/markdown"
	"github.com/llmspipe/llmspipe/internal/prose"
	"github.com/llmspipe/llmspipe/internal/wording"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

// A key is equal for two blocks that one template could have written. Zero is none.
type key uint64

var seed = maphash.MakeSeed()

func keyOf(text string) key { return key(maphash.String(seed, text)) | 1 }

// A masker takes out of a page's lines what a theme fills in for each page.
type masker struct {
	title  string // the page's own heading
	origin string // how the addresses of the site's pages start
}

func newMasker(record stream.Record) masker {
	const minTitle = 3 // bytes; a shorter one is part of too many words
	m := masker{title: strings.Clone(record.Text(stream.Heading))}
	if len(m.title) < minTitle {
		m.title = ""
	}
	if scheme, rest, ok := strings.Cut(record.URL(), "://"); ok {
		host, _, _ := strings.Cut(rest, "/")
		m.origin = scheme + "://" + host + "/"
	}
	return m
}

// blank stands for what has been taken out.
const blank = "\x00"

func (m masker) withoutOwnTitle(text string) string {
	if m.title == "" {
		return text
	}
	return strings.ReplaceAll(text, m.title, blank)
}

// The keys of one block.
type keys struct {
	// words disregards the addresses of its links, and the page's own title.
	words key
	// template also disregards what its links to the site's pages say, since that is often those
	// pages' titles: "Next: [Glazes](…)". It is zero for a block that is no short line with such links.
	template key
	targets  key // of those links

	kind               markdown.Kind
	hasLink, hasLabels bool // hasLabels: it has words outside its links
}

// A template's line has at most this many bytes, with its links' addresses, and this many links.
const (
	maxLine      = 1000
	maxLineLinks = 5
)

func (m masker) keysOf(b prose.Block) keys {
	k := keys{kind: b.Kind}
	if len(b.Text) > maxLine || b.Kind == markdown.Code || b.IsHeading() {
		k.words = keyOf(b.Text)
		return k
	}
	var words, template, targets strings.Builder
	siteLinks := 0
	for piece := range pieces(b.Text) {
		words.WriteString(piece.text)
		k.hasLink = k.hasLink || piece.isLink
		k.hasLabels = k.hasLabels || !piece.isLink && strings.ContainsFunc(piece.text, unicode.IsLetter)
		if piece.isLink && m.isOnSite(piece.target) {
			siteLinks++
			template.WriteString(blank)
			targets.WriteString(piece.target)
		} else {
			template.WriteString(piece.text)
		}
	}
	k.words = keyOf(m.withoutOwnTitle(words.String()))
	if b.Kind != markdown.Paragraph {
		return k
	}
	if isStamp(words.String()) {
		k.words = keyOf(blank + "stamp")
	}
	if siteLinks > 0 && siteLinks <= maxLineLinks && !wording.SeeAlso.Matches(template.String()) {
		k.template, k.targets = keyOf(m.withoutOwnTitle(template.String())), keyOf(targets.String())
	}
	return k
}

func (m masker) isOnSite(target string) bool {
	return strings.HasPrefix(target, "#") || m.origin != "" && strings.HasPrefix(target, m.origin)
}

// maxStamp is the length, in bytes, of the longest line that only dates a page.
const maxStamp = 180

// isStamp recognises "Last updated on May 3", which is the same block on every page though its date differs.
func isStamp(line string) bool {
	if len(line) > maxStamp || strings.Contains(line, "\n") || !strings.ContainsAny(line, "0123456789") {
		return false
	}
	return wording.UpdateStamp.Matches(line) || wording.BuildStamp.Matches(line)
}

// openingKeysOf takes a plain sentence as it stands, with the page's title in it.
// Many references open each page with one that says what its subject is.
func (m masker) openingKeysOf(b prose.Block) keys {
	if b.Kind == markdown.Paragraph && endsSentence(b.Text) && !strings.Contains(b.Text, "](") {
		m.title = ""
	}
	return m.keysOf(b)
}

var datedLine = regexp.MustCompile(`^[*_]*(\pL+)[^\d.!?\n]{0,40}\d[^\n]{0,60}$`)
var year = regexp.MustCompile(`(?:^|\D)(?:19|20)\d\d(?:\D|$)`)

// closingKeysOf also knows a stamp in any language, by its first word and its year. At
// the top of a page, such a line is as likely the date of a release or of a decision.
func (m masker) closingKeysOf(b prose.Block) keys {
	k := m.keysOf(b)
	if b.Kind != markdown.Paragraph || len(b.Text) > maxStamp || k.hasLink || isStamp(b.Text) {
		return k
	}
	if found := datedLine.FindStringSubmatch(b.Text); found != nil && year.MatchString(b.Text) {
		k.words = keyOf(blank + found[1])
	}
	return k
}

// A piece is a link, or the text between two. An image is text, with its address.
type piece struct {
	text, target string
	isLink       bool
}

// pieces reads no more than maxLine bytes.
func pieces(text string) iter.Seq[piece] {
	text = text[:min(len(text), maxLine)]
	return func(yield func(piece) bool) {
		done := 0
		for at := 0; strings.Contains(text[at:], "]("); at++ {
			next := strings.IndexByte(text[at:], '[')
			if next < 0 {
				break
			}
			at += next
			link, err := markdown.ScanLink(text, markdown.Span{Start: at, End: len(text)})
			if err != nil || at > 0 && (text[at-1] == '!' || text[at-1] == '\\') {
				continue
			}
			before := piece{text: text[done:at]}
			if !yield(before) || !yield(piece{link.Label.Of(text), link.Destination.Of(text), true}) {
				return
			}
			done = link.Rest.Start
			at = done - 1
		}
		yield(piece{text: text[done:]})
	}
}
