package extract

import (
	"golang.org/x/net/html"
)

// An elementRule tidies one kind of element, judging by the element alone.
type elementRule struct {
	name  string
	apply func(*sweeper, *html.Node, traits) effect
}

// An effect is what an elementRule has done.
type effect int

const (
	notApplicable effect = iota // nothing: the next rule is tried
	drop                        // the element is to be removed
	finished                    // the element is converted, with all that it holds
	readOn                      // the element is converted, and its children are still to be read
)

// elementRules are tried on an element before its children are read. The first that applies decides.
func elementRules() []elementRule {
	return []elementRule{
		{"math", (*sweeper).convertMath},
		{"media", (*sweeper).convertMedia},
		{"sidenote", (*sweeper).readSidenote},
		{"hidden-notes", (*sweeper).showHiddenNotes},
		{"not-text", (*sweeper).dropUnreadable},
		{"ornament", (*sweeper).dropOrnament},
		{"screen-reader-text", (*sweeper).dropScreenReaderText},
		{"hidden", (*sweeper).dropHidden},
		{"aria-hidden", (*sweeper).dropARIAHidden},
		{"image", (*sweeper).convertImage},
		{"code-block", (*sweeper).convertCode},
		{"radio-tab", (*sweeper).convertRadioTab},
		{"tab-panel", (*sweeper).convertTabPanel},
		{"tab-labels", (*sweeper).convertTabLabels},
		{"plain-tabs", (*sweeper).convertPlainTabs},
		{"permalink", (*sweeper).dropPermalink},
		{"link", (*sweeper).readLink},
		{"raised", (*sweeper).readRaised},
		{"icon-cell", (*sweeper).nameIcon},
		{"accordion", (*sweeper).convertAccordionLabel},
		{"button", (*sweeper).convertButton},
		{"callout", (*sweeper).convertCallout},
		{"aria-heading", (*sweeper).convertHeading},
		{"css-table", (*sweeper).convertCSSTable},
		{"inline-block", (*sweeper).spaceInlineBlock},
		{"style", (*sweeper).convertStyle},
		{"adjacent-words", (*sweeper).spaceAdjacentWords},
	}
}
