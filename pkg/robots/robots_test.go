package robots_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/llmspipe/llmspipe/pkg/robots"
)

func TestCheck(t *testing.T) {
	const all = "User-agent: *\n"
	for _, c := range []struct{ name, file, agent, allowed, disallowed string }{
		{"empty file", "", "", "/ /a", ""},
		{"HTML page", "<html><body>Disallow: /</body></html>", "", "/a", ""},
		{"byte order mark", "\uFEFF" + all + "Disallow: /p", "", "/q", "/p"},
		{"part of a mark", "\xEF\xBB" + all + "Disallow: /p", "", "/q", "/p"},
		{"UTF-16", "\xFF\xFE" + strings.Join(strings.Split(all+"Disallow: /p", ""), "\x00") + "\x00", "", "/q", "/p"},
		{"line ends", "User-agent: *\rDisallow: /a\r\nDisallow: /b\nDisallow: /c", "", "/d", "/a /b /c"},
		{"case", "USER-AGENT: Wren\ndisALLOW: /Ab", "wREN", "/ab", "/Ab /Abc"},
		{"comments and space", " user-agent\t: * # all\n\n#Disallow: /a\n\tDisallow :/b#c", "", "/a", "/b"},
		{"misspellings", "Useragent: *\nDissallow: /a\nDisallow /b\nDisallow /c please", "", "/c", "/a /b"},
		{"empty rule", all + "Disallow:", "", "/ /a", ""},
		{"rule before any group", "Disallow: /a\n" + all + "Disallow: /b", "", "/a", "/b"},
		{"longest match", all + "Disallow: /adm/\nAllow: /adm/ajax.php", "", "/adm /adm/ajax.php", "/adm/ /adm/x"},
		{"longest match first", all + "Disallow: /a/b\nAllow: /a", "", "/a/c", "/a/b/c"},
		{"tie", all + "Disallow: /a\nAllow: /a\nAllow: /b\nDisallow: /b", "", "/a /b", ""},
		{
			"merged groups", all + "Disallow: /a\n\nUser-agent: Wren\nDisallow: /b\n\n" + all + "Disallow: /c", "",
			"/b", "/a /c",
		},
		{"own group replaces *", all + "Disallow: /\nUser-agent: llms-txt\nDisallow: /a", "", "/b", "/a"},
		{"own group with no rules", all + "Disallow: /\nUser-agent: Wren", "Wren", "/a", ""},
		{
			"shared group", "User-agent: Wren\n\nSitemap: /s\nCrawl-delay: 1\nUser-agent: Lark\nDisallow: /a",
			"Wren", "/b", "/a",
		},
		{"empty rule ends a group", "User-agent: Wren\nDisallow:\nUser-agent: Lark\nDisallow: /", "Wren", "/a", ""},
		{"token is no prefix", "User-agent: Wren\nUser-agent: Wren-News-2\nDisallow: /", "Wren-News", "/a", ""},
		{"token with a digit", "User-agent: AI2Bot\nDisallow: /", "AI", "/a", ""},
		{"whole header", "User-agent: Wren/1.0\nDisallow: /a", "Wren/2.1 (+https://ex.test)", "/b", "/a"},
		{"browser-like header", "User-agent: Wren\nDisallow: /a", "Mozilla/5.0 (compatible; Wren/2.1)", "/b", "/a"},
		{
			"wildcards", all + "Disallow: /*.pdf$\nDisallow: /a*b*c\nDisallow: /$", "", "/x.pdf?y /acb /x",
			"/ /x/y.pdf /x.pdf#p /a-b-c-",
		},
		{"query", all + "Disallow: /*?print=\nDisallow: /?", "", "/a?x&print=1 /", "/a?print=1 ?q"},
		{"beyond ASCII", all + "Disallow: /é\nDisallow: /%e2%82%ac", "", "/e", "/é /%C3%A9 /%c3%a9 /€"},
		{"needless escapes", all + "Disallow: /admin\nDisallow: /a/b", "", "/a%2Fb", "/%61dmin"},
		{"literal * and $", all + "Disallow: /a%2A\nDisallow: /b%24\nDisallow: /c$d", "", "/ax /b /c", "/a* /b$ /c$d"},
		{"robots.txt itself", all + "Disallow: /", "", "/robots.txt", "/robots.txt.bak"},
		{
			"many wildcards", all + "Disallow: /" + strings.Repeat("*a", 2000) + "b$", "",
			"/" + strings.Repeat("a", 8000), "",
		},
	} {
		file := robots.Parse([]byte(c.file))
		for want, paths := range map[bool]string{true: c.allowed, false: c.disallowed} {
			for path := range strings.FieldsSeq(paths) {
				for _, url := range []string{path, "https://ex.test:8443" + path} {
					if got := file.Check(c.agent, url); got.Allowed != want {
						t.Errorf("%s: %.50s: got %+v", c.name, url, got)
					}
				}
			}
		}
	}
}

func TestVerdictNamesTheRule(t *testing.T) {
	file := robots.Parse([]byte("# Hello\r\nUser-agent: *\r\n\r\ndisallow: /é # why\r\nallow: /é/b"))
	for url, want := range map[string]robots.Verdict{
		"/é/a": {Rule: "Disallow: /é", Line: 4},
		"/é/b": {Allowed: true, Rule: "Allow: /é/b", Line: 5},
		"/c":   {Allowed: true},
	} {
		if got := file.Check("", url); got != want {
			t.Errorf("%s: got %+v, want %+v", url, got, want)
		}
	}
}

func TestSizeLimitCutsAtALineEnd(t *testing.T) {
	const start, last = "User-agent: *\n#", "\nDisallow: /last"
	for overflow, wantAllowed := range []bool{false, true} {
		padding := strings.Repeat("x", 500<<10-len(start)-len(last)+overflow)
		file := robots.Parse([]byte(start + padding + last + "\nDisallow: /beyond\n"))
		if file.Check("", "/last").Allowed != wantAllowed || !file.Check("", "/lasagne").Allowed ||
			!file.Check("", "/beyond").Allowed {
			t.Errorf("%d bytes over: /last gives %+v", overflow, file.Check("", "/last"))
		}
	}
}

func TestSitemapsAndCrawlDelay(t *testing.T) {
	file := robots.Parse([]byte(`Sitemap: /map.ashx
User-agent: *
Crawl-delay: 0.5
User-agent: Wren
User-agent: Lark
Crawl-delay: 10
Disallow: /a
sitemap: https://ex.test/s.xml?a=1
User-agent: Swift
Crawl-delay: NaN
Crawl-delay: -1
Disallow:
User-agent: Sloth
Crawl-delay: 1e300`))
	if got := file.Sitemaps(); !slices.Equal(got, []string{"/map.ashx", "https://ex.test/s.xml?a=1"}) {
		t.Errorf("got the sitemaps %q", got)
	}
	for agent, want := range map[string]time.Duration{
		"": time.Second / 2, "Wren": 10 * time.Second, "Lark/1": 10 * time.Second, "Swift": 0, "Sloth": 24 * time.Hour,
	} {
		if got := file.CrawlDelay(agent); got != want {
			t.Errorf("%q: got %v, want %v", agent, got, want)
		}
	}
}

var plainPath = regexp.MustCompile(`^/[a-c/?.]*$`)

// FuzzParse checks each verdict against its line, and one rule against a regular expression.
func FuzzParse(f *testing.F) {
	f.Add("User-agent: *\nDisallow: /a*b$\nAllow: /a\nCrawl-delay: 1", "Wren/1.0", "/a/b", "/*b$")
	f.Fuzz(func(t *testing.T, body, agent, path, rule string) {
		file := robots.Parse([]byte(body))
		verdict := file.Check(agent, path)
		if (verdict.Rule == "") != (verdict.Line == 0) || verdict.Line > len(body) || file.CrawlDelay(agent) < 0 ||
			verdict.Allowed == strings.HasPrefix(verdict.Rule, "Disallow: ") {
			t.Errorf("got %+v and a delay of %v", verdict, file.CrawlDelay(agent))
		}
		stem, anchored := strings.CutSuffix(rule, "$")
		if !plainPath.MatchString(path) || !plainPath.MatchString(strings.ReplaceAll(stem, "*", "")) || len(rule) > 500 {
			return
		}
		expression := "^" + strings.ReplaceAll(regexp.QuoteMeta(stem), `\*`, ".*")
		if anchored {
			expression += "$"
		}
		got := robots.Parse([]byte("User-agent: *\nDisallow: "+rule)).Check(agent, path)
		if got.Allowed == regexp.MustCompile(expression).MatchString(path) {
			t.Errorf("the rule %q gives %+v for %q", rule, got, path)
		}
	})
}

func BenchmarkCheck(b *testing.B) {
	file := robots.Parse([]byte("User-agent: *\n" + strings.Repeat("Disallow: /*/private/*.pdf$\n", 18_000)))
	for b.Loop() {
		file.Check("", "https://ex.test/docs/guide/page.html")
	}
}
