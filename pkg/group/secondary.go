package group

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// legalPages and what lies beneath them are secondary wherever they are.
var legalPages = regexp.MustCompile(`^(?:` +
	`(?:privacy|cookies?|legal|refund|returns?|shipping|copyright)[-_]?(?:policy|notices?|statement)|(?:privacy|cookies?)[-_]?settings|` +
	`privacy|legal|imprint|impressum|datenschutz(?:erkl(?:ae|ä|a)rung)?|agb|nutzungsbedingungen|widerrufs(?:recht|belehrung)|` +
	`mentions-l[eé]gales|cg[uv]|politique-de-confidentialit[eé]|aviso-legal|pol[ií]tica-de-(?:privacidade?|cookies)|tokushoho|` +
	`disclaimer|eula|tos|acceptable-use(?:-policy)?|` +
	`terms[-_]?(?:of[-_]?(?:service|use|sale)|(?:and[-_]?)?conditions))$`)

// These names are subjects of manuals too. Beneath a listing there is one more
// segment at most: the tag, the author.
var (
	smallPrint = []string{"terms", "cookies", "cookie", "license", "licence", "copyright"}
	listings   = []string{
		"tag", "tags", "author", "authors", "archive", "archives", "category", "categories",
		"product-tag", "schlagwort", "archiv", "kategorie", "categorie", "categoria",
	}
	forms = []string{
		"login", "log-in", "signin", "sign-in", "signup", "sign-up", "my-account", "cart", "basket", "checkout", "thank-you",
		"warenkorb", "kasse", "mein-konto",
	}
	manuals = []string{"doc", "docs", "api", "ref", "reference", "guide", "guides", "manual", "library", "commands"}
)

// sideViews are a program's source as HTML, and the cross-references of its API.
var sideViews = regexp.MustCompile(`^(?:` + strings.Join([]string{
	`_modules`, // Sphinx
	`src-html|class-use|package-(?:use|tree)|overview-tree|deprecated-list|serialized-form|constant-values|help-doc`, // Javadoc
	`\w+_8\w+_source|(?:class|struct|union)\w+-members|dir_[0-9a-f]{32}`,                                             // Doxygen
	`\w+\.rs`, // rustdoc
}, "|") + `)$`)

var (
	pageNumber = regexp.MustCompile(`(?:^|/)((?:page/?|seite/)\d+)$`)
	pageQuery  = regexp.MustCompile(`[?&](paged?=\d+)(?:&|$)`)
	datePath   = regexp.MustCompile(`(?:^|/)((?:19|20)\d\d(?:/\d\d){0,2})$`)
)

// leaveWidget forgets a listing's place in a blog's box of categories or tags,
// which looks like a chapter in a manual's sidebar.
func (p *page) leaveWidget() {
	if !p.nav.IsOnlyUnderHeading() || p.shape.Code {
		return
	}
	if parts := p.parts(); len(parts) == 2 && slices.Contains(listings, parts[0]) && isListingPath(parts[1:]) {
		p.nav.ForgetSidebar()
	}
}

// secondaryPart returns the part of its address that makes a page secondary, or "".
func (p *page) secondaryPart() string {
	parts := p.parts()
	if len(parts) == 1 && slices.Contains(forms, parts[0]) && !p.nav.IsPlaced() && !p.shape.Code {
		return parts[0]
	}
	inManual := p.nav.IsNested()
	for i, part := range parts {
		part = strings.ToLower(part)
		rest := parts[i+1:]
		switch {
		case legalPages.MatchString(part) && (len(rest) == 0 || !inManual), sideViews.MatchString(part):
			return part
		case p.nav.IsNested() || i > 0 && p.nav.Label() != "":
		case slices.Contains(smallPrint, part) && !inManual && !p.shape.Code,
			slices.Contains(listings, part) && isListingPath(rest) && (!inManual || p.shape.Listing || len(rest) > 0):
			return part
		}
		inManual = inManual || slices.Contains(manuals, part)
	}
	return p.paginationPart(strings.Join(parts, "/"))
}

func (p *page) paginationPart(path string) string {
	if strings.TrimRight(path, "0123456789") == path && !strings.Contains(p.url, "?") {
		return ""
	}
	if found := pageNumber.FindStringSubmatch(path); found != nil && !p.nav.IsNested() && (strings.Contains(found[1], "/") || p.shape.Listing) {
		return found[1]
	}
	if found := pageQuery.FindStringSubmatch(p.url); found != nil {
		return found[1]
	}
	if found := datePath.FindStringSubmatch(path); found != nil && (p.shape.Listing || strings.Contains(found[1], "/")) {
		return found[1]
	}
	return ""
}

// isListingPath tells /archives/2024 and /tags/go from /archives/173 and
// /category/news/a-post, where some blogs keep their posts.
func isListingPath(rest []string) bool {
	if len(rest) != 1 {
		return len(rest) == 0
	}
	_, err := strconv.Atoi(rest[0])
	return err != nil || datePath.MatchString(rest[0])
}

// optionalPath returns the first of the user's paths that is a run of whole segments of the page's.
func (s *site) optionalPath(p *page) string {
	if len(s.opts.OptionalPaths) == 0 {
		return ""
	}
	spellings := strings.ToLower("/" + strings.Join(p.parts(), "/") + "/\n" + pathOf(parseURL(p.url)) + "/")
	for _, path := range s.opts.OptionalPaths {
		if path = strings.Trim(path, "/ "); path != "" && strings.Contains(spellings, "/"+strings.ToLower(path)+"/") {
			return path
		}
	}
	return ""
}
