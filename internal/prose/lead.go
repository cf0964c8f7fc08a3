package prose

import (
	"cmp"
	"iter"
	"slices"
	"strings"
)

// A Source says where a [Line] comes from.
type Source uint8

// The sources of a line, from the weakest to the strongest.
const (
	Nothing       Source = iota
	WeakSentence         // one from further in, or that leans on other text
	FewTopics            // a list of two topics
	FirstSentence        // one that stands alone, but does not name the page's subject
	Topics               // a list of the page's subheadings, definitions or links
	Gloss                // what another page says beside its link to this one
	OnSubject            // a sentence that names the title's subject, or says what the page covers
	Purpose              // a manual page's NAME line, or the sentence that sums up a definition
)

// String completes "the notes are …".
func (s Source) String() string {
	return [...]string{
		Nothing: "missing", WeakSentence: "the only sentence that would do", FewTopics: "its topics",
		FirstSentence: "its first sentence", Topics: "its topics", Gloss: "what another page says beside its link",
		OnSubject: "a sentence about its subject", Purpose: "its own summary",
	}[s]
}

// A Line says what a page is about.
type Line struct {
	Text   string
	Source Source
}

// IsList reports whether the line lists topics, for want of a sentence.
func (l Line) IsList() bool { return l.Source == Topics || l.Source == FewTopics }

// IsStrong reports whether the page itself says that the line is about its subject.
func (l Line) IsStrong() bool { return l.Source >= OnSubject }

// Lead returns one line of plain text that says what a page is about, from the
// strongest [Source] that it has. It reads no further than it needs to.
func Lead(page string, subject Subject) Line { return lead(page, blocks(page), subject) }

// LeadIn is [Lead] for a caller that has the page's blocks.
func LeadIn(page string, all []Block, subject Subject) Line {
	return lead(page, slices.Values(all), subject)
}

func lead(page string, all iter.Seq[Block], subject Subject) Line {
	o := newOpening(subject)
	var line Line
	for b := range all {
		if !o.add(b) {
			break
		}
		if o.purpose != "" {
			return Line{Shorten(o.purpose), Purpose}
		}
		if line = o.opensWell(); line.Text != "" {
			break
		}
	}
	if titles := teasedTitles(page, o.blocks); titles != "" {
		return Line{titles, Topics}
	}
	if line.Text != "" {
		return line
	}
	return o.best(o.topics())
}

// opensWell returns the page's first sentence, if no later one could be better.
func (o *opening) opensWell() Line {
	switch first := o.first(); {
	case first == nil:
		return Line{}
	case o.subject.IsDefinition:
		return first.line(Purpose)
	case !first.common && first.informs && (first.leads || first.describesPage):
		return first.line(OnSubject)
	}
	return Line{}
}

// best weighs the sentences of the whole opening against each other, and against its topics.
func (o *opening) best(topics Line) Line {
	first := o.first()
	isFit := (*sentence).isFit
	if s := o.find(func(s *sentence) bool { return isFit(s) && s.describesPage }); s != nil {
		return s.line(OnSubject)
	}
	if first != nil && isFit(first) && first.mentions {
		return first.line(OnSubject)
	}
	const leadsWithin = 4 // paragraphs; a later one has gone on to details
	if s := o.find(func(s *sentence) bool { return isFit(s) && s.leads && s.paragraph < leadsWithin }); s != nil {
		return s.line(OnSubject)
	}
	if first != nil && isFit(first) && o.terms.isEmpty() {
		return first.line(OnSubject) // a title such as "Introduction" has no subject to look for
	}
	if topics.Source == Topics {
		return topics
	}
	underHeading := func(s *sentence) bool { return !s.inIntro && s.standsAlone && s.informs && !s.common && s.leads }
	if s := cmp.Or(o.find(isFit), o.find(underHeading), first); s != nil && s.paragraph == 0 {
		return s.line(FirstSentence)
	} else if s != nil {
		return s.line(WeakSentence)
	}
	if topics.Text != "" {
		return topics
	}
	if s := cmp.Or(o.find(func(s *sentence) bool { return s.standsAlone }), o.find(isAny)); s != nil {
		return s.line(WeakSentence)
	}
	return Line{}
}

func isAny(*sentence) bool { return true }

// first returns the first sentence of the introduction that stands alone, or nil.
func (o *opening) first() *sentence {
	return o.find(func(s *sentence) bool { return s.inIntro && s.standsAlone })
}

func (o *opening) find(matches func(*sentence) bool) *sentence {
	if at := slices.IndexFunc(o.sentences, matches); at >= 0 {
		return o.sentences[at]
	}
	return nil
}

// Definition returns the first sentence of a page that starts with the subject's
// name, wherever in its opening that is: "Acme is a queue for small jobs."
// One with a version or a date is news, and does not count.
func Definition(page string, subject Subject) string {
	o := newOpening(subject)
	for b := range blocks(page) {
		if !o.add(b) {
			break
		}
	}
	defines := func(s *sentence) bool {
		isSentence := endsSentence(s.text) || strings.HasSuffix(s.text, "…")
		return isSentence && s.standsAlone && s.informs && s.leads && s.mentions && !IsNews(s.text, subject.Title)
	}
	if s := o.find(defines); s != nil {
		return s.text
	}
	return ""
}
