package extract

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/llmspipe/llmspipe/internal/page"
	"github.com/llmspipe/llmspipe/internal/plaintext"
)

type linkKind int

const (
	ordinaryLink linkKind = iota
	pagerLink             // to the page before or after
	actionLink            // edits or shares the page, or skips to a part of it
)

// shareEndpoints are parts of the addresses that post a link to a social network.
var shareEndpoints = []string{
	"/intent/tweet", "/intent/post", "/intent/compose", "/sharer", "twitter.com/share", "/shareArticle", "/share-offsite",
	"/pin/create", "reddit.com/submit", "/submitlink", "t.me/share", "whatsapp.com/send?text", "whatsapp://send", "wa.me/?",
	"mailto:?", "?share=", "addtoany.com/",
}

// maxPhrase is the longest text, in bytes, that is compared with the phrases below.
const maxPhrase = 60

// linkLabels holds the whole texts of links, in letters alone.
var linkLabels = byWord(map[linkKind]string{
	actionLink: "editthispage editpage editongithub editthispageongithub editongitlab improvethispage suggestanedit " +
		"suggestedits suggestchanges viewpagesource viewthispage showsource printthispage " +
		"backtotop returntotop scrolltotop gototop skiptocontent skiptomaincontent skiptothecontent skipnavigation " +
		"jumptocontent jumptonavigation jumptosearch",
	pagerLink: "prev previous next previouspage nextpage previouspost nextpost previousarticle nextarticle " +
		"previouschapter nextchapter olderposts newerposts older newer",
})

// contentsTitles head a list of a page's own sections.
var contentsTitles = phrases("contents, table of contents, on this page, in this article, in this page, page contents, " +
	"in this post, in this guide, jump to, quick links, inhalt, inhaltsverzeichnis, sommaire, índice, 目录, 目次")

// promptStarts begin a line in which a theme speaks to the reader.
var promptStarts = []string{
	"wasthispagehelpful", "wasthisarticlehelpful", "wasthishelpful", "isthispagehelpful", "didyoufindthis", "wasthispageuseful",
	"isthispageuseful", "isthisarticlehelpful", "wasthisarticleuseful", "wasthisuseful", "didthispagehelp", "didthisansweryour",
	"youarehere", "thanksforyourfeedback", "thankyouforyourfeedback",
}

// shareStarts begin the label of a row of icons, and also an author's sentence.
var shareStarts = []string{"sharethis", "shareon"}

// adLabels holds the whole texts that stand over an advertisement.
var adLabels = phrases("advertisement, advertisements, advertisement continue reading below")

// stampStarts begin the line that dates a page.
var stampStarts = []string{"lastupdate", "lastmodified", "lastedited", "pagelastmodified", "thispagewaslast"}

// appendixStarts begin the heading of what a site adds after an article.
var appendixStarts = []string{
	"relatedpost", "relatedarticle", "relatedstor", "relatedproduct", "relatedblog", "relatedread",
	"relatednews", "relatedcontent",
	"youmayalso", "youmightalso", "youmaylike", "youmightlike", "youllalso", "recentpost", "latestpost", "popularpost",
	"recentarticle", "recentblog", "latestblog",
	"latestarticle", "moreposts", "morearticles", "morestories", "morefrom", "similarpost", "similararticle", "similarthread",
	"leaveareply", "leaveacomment", "postacomment", "abouttheauthor", "readnext", "keepreading", "continuereading",
	"recommendedforyou", "customersalso", "recentlyviewed", "subscribetoour", "signupforour", "joinournewsletter",
}

func isCopyright(text string) bool {
	return strings.HasPrefix(text, "©") || strings.HasPrefix(text, "Copyright ©") ||
		strings.Contains(strings.ToLower(text), "all rights reserved")
}

func phrases(list string) map[string]bool {
	set := map[string]bool{}
	for phrase := range strings.SplitSeq(list, ",") {
		set[plaintext.Letters(phrase)] = true
	}
	return set
}

// startsWithAny takes a text that is in letters alone.
func startsWithAny(text string, starts []string) bool {
	return slices.ContainsFunc(starts, func(start string) bool { return strings.HasPrefix(text, start) })
}

// kindOfLink goes by rel, accesskey and address, which hold in any language, and last by the label.
func kindOfLink(a *html.Node, href string) linkKind {
	rel := page.Attr(a, "rel")
	switch {
	case page.Has(a, "accesskey") || strings.Contains(rel, "prev") || strings.Contains(rel, "next"):
		return pagerLink
	case rel == "edit" || strings.HasPrefix(href, "https://git") && strings.Contains(href, "/edit/") || isShare(href):
		return actionLink
	}
	if img := page.Only(a); img != nil && strings.HasPrefix(href, "#") && strings.EqualFold(page.Attr(img, "alt"), "top") {
		return actionLink
	}
	label := firstWithText(a)
	for label != nil && label.Type != html.TextNode && label.DataAtom != atom.Code {
		label = firstWithText(label)
	}
	if label == nil || label.Type != html.TextNode {
		return ordinaryLink
	}
	text := strings.TrimSpace(label.Data)
	if strings.HasPrefix(text, "←") || strings.HasPrefix(text, "« ") {
		return pagerLink
	}
	if text, _, _ = strings.Cut(text, ":"); len(text) > maxPhrase {
		return ordinaryLink
	}
	return linkLabels[plaintext.Letters(text)]
}

func isShare(href string) bool {
	return strings.Contains(href, "?") && slices.ContainsFunc(shareEndpoints, func(s string) bool { return strings.Contains(href, s) })
}
