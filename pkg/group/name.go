package group

import (
	"cmp"
	"regexp"
	"strings"
	"unicode"

	"github.com/llmspipe/llmspipe/internal/plaintext"
	"github.com/llmspipe/llmspipe/pkg/fault"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

// plainTitle matches the titles that any site or folder might give its front page.
var plainTitle = regexp.MustCompile(`(?i)^(?:home|home ?page|welcome|index|main page|start|top|readme|overview|intro|introduction|` +
	`(?:table of )?contents|untitled|startseite|accueil|inicio)[.!]?$`)

// dressedName finds the name in "git(1)", "Welcome to Acme!" and "Acme Home Page".
var dressedName = regexp.MustCompile(`^(?:(\S+)\(\d\w*\)|Welcome to (\p{Lu}.*?)!?|(.+) Home ?[Pp]age)$`)

// head returns what the home page's head says, from the site record or else from its own record.
func (s *site) head() stream.Home {
	h := s.info.Home
	h.Title, h.SiteName, h.Description = plaintext.Line(h.Title), plaintext.Line(h.SiteName), plaintext.Line(h.Description)
	if isBlank(h.Description) || isSame(h.Description, h.Title) {
		h.Description = ""
	}
	if p := s.home; p != nil {
		h.Title, h.SiteName, h.Description = cmp.Or(h.Title, p.title), cmp.Or(h.SiteName, p.siteName), cmp.Or(h.Description, p.description)
	}
	return h
}

// ownName returns the name that the site gives itself, or "".
func (s *site) ownName(shared affixes) string {
	head := s.head()
	if head.SiteName != "" {
		return head.SiteName
	}
	if name := s.commonSiteName(); name != "" {
		return name
	}
	title := head.Title
	if suffix := s.titleSuffix(); suffix != "" && strings.HasSuffix(title, suffix) {
		return strings.TrimLeft(suffix, "|-–—·•:»/ ")
	}
	if crate, ok := strings.CutSuffix(title, " - Rust"); ok && !strings.Contains(crate, " ") { // rustdoc names the language
		return crate
	}
	host := parseURL(cmp.Or(head.URL, s.info.URL)).Hostname()
	if s.isNamedByAffix(shared.site, title, host) {
		return nameIn(shared.site, title)
	}
	for c := range cutsOf(title) {
		if plainTitle.MatchString(c.own) || s.endsOtherTitle(c.affix.text, shared) || isHostName(c.affix.text, host) {
			return c.affix.text
		}
	}
	if plainTitle.MatchString(title) && s.home != nil && !plainTitle.MatchString(s.home.heading) {
		return cmp.Or(s.home.heading, title)
	}
	return dressedName.ReplaceAllString(title, "$1$2$3")
}

// isNamedByAffix reports whether the affix is a better name than the home page's
// title. A few pages do not outvote a title that reads as a name itself.
func (s *site) isNamedByAffix(a affix, homeTitle, host string) bool {
	if a.text == "" || len(s.pages) >= fewTitles || isHeadline(homeTitle) {
		return a.text != ""
	}
	if rest, ok := strings.CutPrefix(homeTitle, a.text+" "); ok && startsWith(rest, unicode.IsLetter) { // "Acme Docs"
		return plainTitle.MatchString(rest) || strings.ContainsAny(rest, "|-–—·:")
	}
	return !isDoubtful(a, homeTitle, len(s.pages)) || isHostName(a.text, host)
}

// isHeadline tells "Build faster apps" from "Acme Widget Company".
func isHeadline(title string) bool {
	words := strings.Fields(title)
	return len(words) >= maxTitleWords || len(words) > 2 && startsWith(words[len(words)-1], unicode.IsLower)
}

func startsWith(text string, class func(rune) bool) bool { return strings.IndexFunc(text, class) == 0 }

// taglineIn finds "Notes from a small kitchen" in "Crumb – Notes from a small kitchen".
func taglineIn(homeTitle, name string) string {
	const minWords = 3
	for c := range cutsOf(homeTitle) {
		if c.affix == (affix{name, true}) && len(strings.Fields(c.own)) >= minWords {
			return c.own
		}
	}
	return ""
}

// nameIn takes from "Docs | Acme" the part that the home page's title has too.
func nameIn(shared affix, homeTitle string) string {
	if !strings.Contains(homeTitle, shared.text) {
		for c := range cutsOf(shared.text) {
			if c.affix.prefix == shared.prefix && !c.weak && strings.Contains(homeTitle, c.affix.text) {
				return c.affix.text
			}
		}
	}
	return shared.text
}

// endsOtherTitle finds "Acme" in a home page's "Acme | Fast widgets" by the "About | Acme" of another page.
func (s *site) endsOtherTitle(text string, shared affixes) bool {
	others := shared.counts[affix{text, false}] + shared.counts[affix{text, true}]
	if s.home != nil {
		others--
	}
	return others > 0
}

func isHostName(text, host string) bool {
	for label := range strings.SplitSeq(host, ".") {
		if isSame(text, label) && label != "docs" && label != "blog" {
			return true
		}
	}
	return isSame(text, host)
}

func (s *site) commonSiteName() string {
	counts := map[string]int{}
	for _, p := range s.pages {
		if counts[p.siteName]++; p.siteName != "" && 2*counts[p.siteName] > len(s.pages) {
			return p.siteName
		}
	}
	return ""
}

func (s *site) settleName(own string) error {
	s.name = cmp.Or(plaintext.Line(s.opts.Name), plaintext.Line(s.info.Name), plaintext.Line(s.opts.name), own)
	if s.name == "" && s.host != "" {
		s.name = s.host
		s.opts.Warn.Send("--name sets it", "no page gives the site's name, so its host stands in")
	}
	if s.name == "" {
		return fault.New(fault.Config, "the site has no name").
			WithHint("give --name or the configuration's name, or a site to read it from")
	}
	return nil
}

// settleSummary falls back on the home page's text, and then on that of the
// page that the reader is led to: a book's title page often has no sentence.
func (s *site) settleSummary() {
	s.summary = cmp.Or(s.opts.Summary, s.info.Summary, s.opts.summary, s.head().Description)
	if s.summary != "" || len(s.pages) == 0 {
		return
	}
	if s.home != nil {
		s.summary = s.home.lead.Text
		if first := s.afterHome(); first != nil && (s.summary == "" || s.home.lead.IsList) && !first.lead.IsList {
			s.summary = cmp.Or(first.notes, s.summary)
		}
	}
	if s.summary == "" {
		s.opts.Warn.Send("--summary sets it", "the home page gives no summary of the site")
	} else if s.home.lead.IsList && s.summary == s.home.lead.Text {
		s.opts.Warn.Send("--summary sets it", "the home page gives no summary of the site, so its topics stand in")
	}
}

func (s *site) afterHome() *page {
	for _, p := range s.pages {
		if s.home.nav.LeadsTo(p.nav) {
			return p
		}
	}
	return nil
}
