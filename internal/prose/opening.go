package prose

import (
	"cmp"
	"strings"

	"github.com/llmspipe/llmspipe/internal/markdown"
	"github.com/llmspipe/llmspipe/internal/plaintext"
	"github.com/llmspipe/llmspipe/internal/wording"
)

const (
	maxBlocks     = 60 // how far into a page its subject is looked for
	purposeWithin = 5  // how far a NAME line or a table of properties is
	maxIntro      = 8  // paragraphs that count as the introduction of a page with no subheading
	maxSentences  = 40 // that are weighed
)

// An opening is the first blocks of a page, and the sentences in them.
type opening struct {
	subject   Subject
	terms     terms
	blocks    []Block
	sentences []*sentence
	purpose   string // a manual page's NAME line

	// The introduction is about the whole page. It ends at the first subheading or definition,
	// and a heading such as "Description" takes it up again.
	inIntro          bool
	intro            []Block
	paragraphs       int  // of the introduction, that have a whole sentence
	hasSaidSomething bool // that a pronoun could stand for
	afterCode        bool // what follows a code block is mostly about that code
}

// A sentence is a candidate for a page's line, and the evidence about it.
type sentence struct {
	text          string
	inIntro       bool
	paragraph     int  // how many of the introduction's come before its own
	standsAlone   bool // it is whole, and needs no text before it
	mentions      bool // it has half of the subject's words
	leads         bool // it starts with the subject
	informs       bool // it says more than the title
	describesPage bool // "This chapter covers …"
	common        bool // many pages have it, with only a name or a number changed
}

func (s *sentence) isFit() bool { return s.inIntro && s.standsAlone && s.informs && !s.common }

func (s *sentence) line(source Source) Line { return Line{s.text, source} }

func newOpening(subject Subject) *opening {
	return &opening{subject: subject, terms: termsOf(subject.Title), inIntro: true}
}

// add takes the page's next block, or reports that the opening is full.
func (o *opening) add(b Block) bool {
	if len(o.blocks) == maxBlocks {
		return false
	}
	var above Block
	if len(o.blocks) > 0 {
		above = o.blocks[len(o.blocks)-1]
	}
	o.blocks = append(o.blocks, b)
	if len(o.blocks) <= purposeWithin {
		if line := cmp.Or(nameLine(above, b), preformattedName(b), describingRow(b)); !o.subject.refuses(line) {
			o.purpose = line
		}
	}
	o.followIntro(b)
	if o.inIntro {
		o.intro = append(o.intro, b)
	}
	if o.subject.IsDefinition && isSignatureItem(above) && b.Kind == markdown.Item && b.Text[0] == ' ' &&
		withoutMarker(b.Text) == strings.TrimLeft(b.Text, " ") {
		b.Kind = markdown.Paragraph // the description, indented beneath it
	}
	// An answer says little without its question, unless that is the page's title.
	if !isAsideLabel(above) && (len(o.blocks) <= 2 || !needsItsQuestion(above)) {
		o.addSentences(b)
	}
	return true
}

func isSignatureItem(b Block) bool { return strings.HasPrefix(b.Text, "- `") }

func (o *opening) followIntro(b Block) {
	o.afterCode = o.afterCode || b.Kind == markdown.Code && o.paragraphs > 0
	switch {
	case b.IsHeading() && isAsideLabel(b):
	case b.IsHeading():
		isTitle := len(o.sentences) == 0 && (b.Level == 1 || len(o.blocks) == 1 && !isTeaser(b))
		o.inIntro = isTitle || o.headsIntro(Unnumbered(b.words()))
	case b.Kind == markdown.Code && o.subject.HasDefinitions && !o.subject.IsDefinition:
		o.inIntro = false // the signature of the first of many definitions
	case o.paragraphs == maxIntro:
		o.inIntro = false
	}
}

// headsIntro also takes a heading that stands right under the title on many pages, in whatever language.
func (o *opening) headsIntro(heading string) bool {
	isUnderTitle := len(o.blocks) == 2 && o.blocks[0].IsHeading()
	opensTemplate := isUnderTitle && o.subject.IsCommon != nil && o.subject.IsCommon(heading)
	return opensTemplate || wording.IntroHeading.Matches(heading) ||
		plaintext.SameLetters(heading, Unnumbered(o.subject.Title))
}

const (
	minWords    = 3 // of a sentence: fewer are a greeting or a label
	minFragment = 4 // of a line with no full stop, where a page has nothing better
	minUnclosed = 8 // of such a line, to count as a sentence
)

func (o *opening) addSentences(b Block) {
	if len(o.sentences) >= maxSentences {
		return
	}
	in := proseOf(b)
	texts := o.candidatesIn(in.plain())
	if len(texts) == 0 {
		return
	}
	references, paragraph := in.crossReferences(o.subject.URL), o.paragraphs
	for i, text := range texts {
		short, words := Shorten(withoutAsides(strings.TrimRight(text, ":： "))), countWords(text)
		whole := o.isWhole(text, words)
		if !whole && (i > 0 || words < minFragment) || i > 0 && isNoise(text) || o.subject.refuses(short) {
			continue
		}
		s := &sentence{text: short, inIntro: o.inIntro && b.Kind == markdown.Paragraph, paragraph: paragraph}
		if s.inIntro && whole {
			o.paragraphs = paragraph + 1
		}
		describesBook := !o.hasSaidSomething && wording.BookDescription.Matches(text)
		s.describesPage = describesBook || !o.afterCode && wording.SelfDescription.Matches(text)
		follows := o.hasSaidSomething || !o.inIntro
		o.hasSaidSomething = o.hasSaidSomething || whole && !isOpener(text)
		if leansOnOtherText(text, references) || strings.HasSuffix(text, "?") {
			continue
		}
		needsAntecedent := follows && hasPronoun(text, s.describesPage)
		s.standsAlone = whole && b.Kind == markdown.Paragraph && !needsAntecedent && !isOpener(text)
		s.mentions, s.leads, s.informs = o.terms.compare(short)
		s.leads, s.informs = s.leads && !o.afterCode, s.informs || describesBook
		s.common = o.subject.IsCommon != nil && o.subject.IsCommon(short)
		o.sentences = append(o.sentences, s)
	}
}

// candidatesIn returns the sentences of a block that are worth a look. What follows a notice goes on with it.
func (o *opening) candidatesIn(text string) []string {
	texts := firstSentences(text)
	isSummary := o.subject.IsDefinition && o.inIntro // it may well be a name: "Leave One Out validator"
	switch {
	case len(texts) == 0 || isNotice(texts[0]) || !isSummary && isNames(texts[0]):
		return nil
	case !o.inIntro:
		return texts[:1]
	}
	return texts
}

// isWhole tells a sentence from a label. The summary of a definition is often as short as "Returns nothing".
func (o *opening) isWhole(sentence string, words int) bool {
	switch {
	case o.subject.IsDefinition && !strings.HasSuffix(sentence, ":"):
		return words >= minWords || words == minWords-1 && endsSentence(sentence)
	case endsSentence(sentence):
		return words >= minWords
	}
	return words >= minUnclosed && !leadsIn(sentence)
}

// needsItsQuestion recognises a heading that asks something other than "What is …?".
func needsItsQuestion(b Block) bool {
	return b.IsHeading() && strings.HasSuffix(b.Text, "?") && !wording.DefiningQuestion.Matches(b.inner)
}

// proseOf returns the text of a block that may hold a sentence, or nothing.
func proseOf(b Block) inline {
	text := b.inner
	switch b.Kind {
	case markdown.Paragraph:
	case markdown.Quote:
		text = markdown.Unquote(text)
	case markdown.Item:
		text, _, _ = strings.Cut(text, "\n")
	default:
		return nil
	}
	isAlert := b.Kind == markdown.Quote && strings.HasPrefix(text, "[!")
	isFormula := strings.HasPrefix(text, "$$")
	_, afterLink := cutLink(text)
	isCard := strings.HasPrefix(afterLink, "  \n") // a link, and its caption on the next line
	if isAlert || isFormula || isCard || boldTerm(text) != "" {
		return nil
	}
	if in := inlineOf(text); in.isProse() {
		return in
	}
	return nil
}

// boldTerm returns a text that is all in bold and is no sentence, without its marks.
func boldTerm(text string) string {
	rest, opens := strings.CutPrefix(text, "**")
	term, after, closes := strings.Cut(rest, "**")
	if opens && closes && after == "" && !strings.HasSuffix(term, ".") {
		return term
	}
	return ""
}
