package group

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/llmspipe/llmspipe/internal/address"
	"github.com/llmspipe/llmspipe/internal/nav"
	"github.com/llmspipe/llmspipe/internal/profile"
	"github.com/llmspipe/llmspipe/internal/prose"
	"github.com/llmspipe/llmspipe/internal/wording"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

// maxStub is the most bytes of text on a page that only searches, redirects or says 404.
const maxStub = 600

const (
	redirectPage = "a redirect"
	notFoundPage = "a 404 page"
)

// dropGenerated leaves out the pages that no author wrote for readers, and those that are locked.
func (s *site) dropGenerated() {
	const fewPages = 10 // among fewer, one may be half of the text by chance
	signposts, total := s.findSignposts(), 0
	for _, p := range s.pages {
		total += p.size
	}
	for _, p := range s.pages {
		reason, why := stream.ReasonGenerated, cmp.Or(signposts[p], p.generatedKind())
		switch {
		case p.file.Kind == profile.IndexPage && len(p.parts) > 0, s.isLetterIndex(p):
			why = "an A–Z index"
		case len(s.pages) > fewPages && p.repeatsSite(total-p.size):
			why = "the whole site on one page"
		case p.nav.Role == nav.LockedPage && p.isShort():
			reason, why = stream.ReasonLocked, "it asks for a password"
		}
		if why != "" && !s.mustStay(p) {
			p.reason, p.why = reason, why
		}
	}
	s.drop()
}

// mustStay is true of the home page, and of a page that the user names. A group's pattern for its folder is not enough.
func (s *site) mustStay(p *page) bool {
	namesPage := func(match string) bool { return strings.Contains(match, p.lastPart()) && p.matchesAny(match) }
	group := p.groupIn(s.opts.allGroups())
	return p == s.home || p.isChosen() || group != nil && slices.ContainsFunc(group.Match, namesPage)
}

// generatedKind says what sort of generated page p is, or "". The name alone is
// not enough: manuals document a search feature, a print function and the status 404.
func (p *page) generatedKind() string {
	switch {
	case p.isRedirect():
		return redirectPage
	case len(p.parts) == 0:
	case p.nav.Role == nav.GeneratedPage && !p.isListingByAddress():
		return "an archive, a search or a tool, by its markup"
	case p.file.Kind == profile.SearchPage, p.isSearchPage():
		return "a search page"
	case p.Generated != "" && p.Generated != redirectPage && !p.nav.IsPlaced():
		return p.Generated
	case p.isEmbedded():
		return "a frame or a player among the site's assets"
	case p.isNotFoundPage():
		return notFoundPage
	case p.file.Kind == profile.PrintPage:
		return "a print view"
	}
	return ""
}

var (
	verificationToken = regexp.MustCompile(`^(?:\S*(?i:verification)\S*: ?\S+|[0-9a-f]{16,})$`)
	templateTag       = regexp.MustCompile(`\{%-? *(?:macro|block|extends|include|if|for) `)
)

// generatedText says what a page is, if its text shows that it only redirects or was meant for a program, or "".
func (p *page) generatedText(text string, shape prose.Shape) string {
	switch hasTitle := p.title != "" && !strings.ContainsAny(p.title, "{}"); {
	case len(text) <= maxStub && wording.RedirectTitle.Matches(text):
		return redirectPage
	case hasTitle || !p.fromHTML:
	case verificationToken.MatchString(strings.TrimSpace(text)):
		return "a search engine's verification file"
	case !shape.Code && templateTag.MatchString(text):
		return "a template"
	}
	return ""
}

func (p *page) isShort() bool { return p.size <= maxStub && !p.Shape.Code }

func (p *page) isStub() bool { return p.isShort() && !p.nav.IsNested() }

func (p *page) isRedirect() bool {
	return p.isShort() && !p.nav.IsPlaced() && (p.Generated == redirectPage || wording.RedirectTitle.Matches(p.title))
}

func (p *page) isEmbedded() bool {
	isAsset := slices.ContainsFunc(p.folderParts(), wording.AssetPath.Matches)
	return isAsset && p.isStub() && !p.nav.IsPlaced() && p.Lead.Text == ""
}

// isAtTop reports whether the page is in no folder, or directly in that of a language or a version.
func (p *page) isAtTop() bool {
	last := len(p.parts) - 1
	return last < 1 || address.IsLanguage(p.parts[last-1]) || address.IsVersion(p.parts[last-1])
}

func (p *page) isSearchPage() bool {
	saysNothing := p.isStub() && p.Lead.Text == "" && p.Description == ""
	isUnread := p.isShort() && !p.nav.HasPager() && p.nav.Label() == "" // it may have an up link
	return (saysNothing || (p.isStub() || isUnread) && p.isAtTop()) && wording.SearchPath.Matches(p.lastPart())
}

var (
	bareStatus = regexp.MustCompile(`^404(?:$| [|–—·-] )`)
	firstWords = regexp.MustCompile(`^(?:404[^\pL\d]*)?([\pL ]*)`) // up to the first sign, such as a separator
)

// isNotFoundPage goes by the file's name, or by a title such as "404", "Error 404: Page not found"
// or "Not Found | Acme". A page in a folder whose title has "404" may well explain that status.
func (p *page) isNotFoundPage() bool {
	isNamedSo := p.lastPart() == "404" || wording.NotFoundPath.Matches(p.lastPart())
	if isNamedSo && p.isAtTop() && !p.nav.IsNested() {
		return true
	}
	if !p.isShort() || p.nav.IsPlaced() || strings.Contains(p.title, "404") && !p.isAtTop() {
		return false
	}
	rest, _ := wording.BeforeStatus.CutPrefix(p.title)
	words := strings.TrimSpace(firstWords.FindStringSubmatch(rest)[1])
	return bareStatus.MatchString(p.title) || wording.NotFoundTitle.MatchesExactly(words)
}

// repeatsSite recognises the whole manual on one page: it is named so, and has
// about as much text as all the others, whose size is rest.
func (p *page) repeatsSite(rest int) bool {
	isAsLong := 4*p.size >= 3*rest && 3*p.size <= 4*rest
	return isAsLong && !p.Shape.Listing && wording.OnePagePath.Matches(p.lastPart())
}

// letterLink matches a link whose whole text is one character, as in a row of initials to jump by.
var letterLink = regexp.MustCompile(`\[[*\\]*[^*\\\d\[][*\\]*\]\(`)

// isLetterIndex recognises an A–Z list that no profile names: a page that is
// titled as an index, has a row of initials, and is mostly a list of links.
func (s *site) isLetterIndex(p *page) bool {
	const minLetters = 8
	isTitledSo := wording.IndexTitle.Matches(p.title) || wording.IndexTitle.Matches(p.lastPart())
	if !isTitledSo || p.Shape.Code || p.file.Kind != profile.Ordinary {
		return false
	}
	text := s.textOf(p)
	initials := letterLink.FindAllString(text, -1)
	slices.Sort(initials) // a class's page may link to its type parameter T again and again
	hasLetters := max(p.Shape.Letters, len(slices.Compact(initials))) >= minLetters
	return hasLetters && (p.Shape.Listing || isMostlyEntries(text))
}

var (
	headingLine = regexp.MustCompile(`(?m)^#+ .*$`)
	linkAddress = regexp.MustCompile(`\]\([^)]*\)`)
	onlyLink    = regexp.MustCompile(`^\[[^\]]*\]$`) // with its address taken off
)

// findSignposts finds the short pages that say the very same words under different
// titles, and each send the reader on to a page of its own: "This edition is gone.
// See the current one." It returns the evidence against each.
func (s *site) findSignposts() map[*page]string {
	const minStubs = 3 // that say the same
	const minWords = 4 // a bare "Back" is a page's own link
	found, byWords, leadsTo := map[*page]string{}, map[string][]*page{}, map[*page]*page{}
	for _, p := range filter(s.pages, (*page).isShort) {
		text := headingLine.ReplaceAllString(s.textOf(p), "")
		words := strings.TrimSpace(linkAddress.ReplaceAllString(text, "]"))
		if linked := s.linkedPages(p, text); len(linked) > 0 {
			leadsTo[p] = linked[0]
		}
		if leadsTo[p] != nil && onlyLink.MatchString(words) && leadsTo[p] == s.pageAt(p.canonical) {
			found[p] = "a redirect to " + leadsTo[p].url
		} else if len(strings.Fields(words)) >= minWords {
			byWords[words] = append(byWords[words], p)
		}
	}
	for _, stubs := range byWords {
		targets := groupBy(stubs, func(p *page) *page { return leadsTo[p] })
		delete(targets, nil)
		for _, p := range stubs {
			delete(targets, p) // pages that lead to each other, as by "Next", replace nothing
		}
		for _, p := range stubs {
			if len(targets) >= minStubs {
				found[p] = "one of many stubs with the same words, which lead to other pages"
			}
		}
	}
	return found
}
