package theme

import (
	"iter"
	"regexp"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/llmspipe/llmspipe/internal/markdown"
	"github.com/llmspipe/llmspipe/internal/prose"
	"github.com/llmspipe/llmspipe/internal/wording"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

// A key is a hash of a block, less what a theme fills in for each page. So "Edit [Clay](a)" and "Edit [Glazes](b)"
// have one key on the pages with those titles. Zero stands for no block.
type key uint64

func keyOf(text string) key { return key(xxhash.Sum64String(text)) | 1 }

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

// maxLine is the most bytes of a line that a theme fills in, with its links' addresses.
const maxLine = 1000

// keyOfBlock disregards the addresses of a block's links, and the page's own title.
func (m masker) keyOfBlock(b prose.Block) key {
	if len(b.Text) > maxLine || b.Kind == markdown.Code || b.IsHeading() {
		return keyOf(b.Text)
	}
	words := withoutAddresses(b.Text)
	if b.Kind == markdown.Paragraph && isStamp(words) {
		return keyOf(blank + "stamp")
	}
	return keyOf(m.withoutOwnTitle(words))
}

func hasLink(text string) bool { return strings.Contains(text, "](") }

// withoutAddresses returns the start of a text, with each link as its words.
func withoutAddresses(text string) string {
	if !hasLink(text) {
		return text[:min(len(text), maxLine)]
	}
	var words strings.Builder
	for piece := range pieces(text) {
		words.WriteString(piece.text)
	}
	return words.String()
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

// openingKeyOf leaves the page's title in a sentence that has no link. Many references open each page with one such as
// "Kiln is a class.", which is the author's.
func (m masker) openingKeyOf(b prose.Block) key {
	if isSentence(b) && !hasLink(b.Text) {
		m.title = ""
	}
	return m.keyOfBlock(b)
}

func isSentence(b prose.Block) bool {
	return b.Kind == markdown.Paragraph && endsSentence(b.Text)
}

func standsAlone(b prose.Block) bool { return isSentence(b) || hasLink(b.Text) }

func isIndented(b prose.Block) bool { return b.Text[0] == ' ' || b.Text[0] == '\t' }

var datedLine = regexp.MustCompile(`^[*_]*(\pL+)[^\d.!?\n]{0,40}\d[^\n]{0,60}$`)
var year = regexp.MustCompile(`(?:^|\D)(?:19|20)\d\d(?:\D|$)`)

// hasYear spares most texts the pattern, which is slow.
func hasYear(text string) bool {
	return (strings.Contains(text, "19") || strings.Contains(text, "20")) && year.MatchString(text)
}

// closingKeyOf also knows a stamp in any language, by its first word and its year. At
// the top of a page, such a line is as likely the date of a release or of a decision.
func (m masker) closingKeyOf(b prose.Block) key {
	mayBeStamp := b.Kind == markdown.Paragraph && len(b.Text) <= maxStamp && !hasLink(b.Text)
	if mayBeStamp && hasYear(b.Text) && !isStamp(b.Text) {
		if found := datedLine.FindStringSubmatch(b.Text); found != nil {
			return keyOf(blank + found[1])
		}
	}
	return m.keyOfBlock(b)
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
