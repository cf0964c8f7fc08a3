package address

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestResolve(t *testing.T) {
	base, _ := Parse("HTTPS://Ex.Test:443/guide/a/")
	for link, want := range map[string]string{
		"../b/":                "https://ex.test/guide/b/",
		" x\n.html ":           "https://ex.test/guide/a/x.html",
		"/100% é?q=a b":        "https://ex.test/100%25%20%C3%A9?q=a%20b",
		"/a%2Fb":               "https://ex.test/a%2Fb",
		"//other.test":         "https://other.test/",
		"http://[::1]:80":      "http://[::1]/",
		"http://ex.test:8080/": "http://ex.test:8080/",
		`..\b\c.html`:          "https://ex.test/guide/b/c.html",
		"10:30.html":           "https://ex.test/guide/a/10:30.html",
		"my_mod::f.html":       "https://ex.test/guide/a/my_mod::f.html",
		"/CI%2FCD/ü|":          "https://ex.test/CI%2FCD/%C3%BC%7C",
		"%2e%2e/b":             "https://ex.test/guide/b",
		"https:b":              "https://ex.test/guide/a/b",
		"//Bücher.example":     "https://xn--bcher-kva.example/",
		"http://0x7f.1/":       "http://127.0.0.1/",
		"mailto:a@ex.test":     "", "javascript:void(0)": "", "file:///etc/passwd": "", "http://": "",
	} {
		got, err := Resolve(base, link)
		if (err != nil) != (want == "") || err == nil && got.String() != want {
			t.Errorf("%q: got %v, %v, want %q", link, got, err, want)
		}
	}
}

func TestKey(t *testing.T) {
	seen := map[string]bool{}
	for _, spellings := range [][]string{
		{"", "/", "/index.html", "/?utm_source=x&fbclid=1", "/#top", "/?", "/#/", "/#/?id=why"},
		{"/a"}, {"/a/", "/a/index.htm"}, {"/reindex.html"},
		{"/é?a=1&b=2", "/%c3%a9?b=2&ref=x&a=1"}, {"/é?a=2"},
		{"/s", "/s;jsessionid=A1.node2", "/(S(lit3py55t21z5v55vlm25s55))/s", "/s?sid=0123456789abcdef0123"},
		{"/s?sid=12"}, {"/s?v=1", "/s?v=1&v=1"}, {"/a/b"}, {"/a%2Fb", "/%61%2fb"},
		{"/#/guide", "/index.html#/guide?id=x"}, {"/#!/guide"},
	} {
		want := KeyOf("https://ex.test" + spellings[0])
		if seen[want] {
			t.Errorf("%q has the key of another page", spellings[0])
		}
		seen[want] = true
		for _, spelling := range spellings {
			if got := KeyOf("https://ex.test" + spelling); got != want {
				t.Errorf("%q has the key %q, want %q", spelling, got, want)
			}
		}
	}
}

func TestWithin(t *testing.T) {
	root, _ := Parse("https://ex.test/demo/")
	for address, want := range map[string]bool{
		"https://ex.test/demo": true, "https://ex.test/demo/a?b": true, "https://ex.test/demos/": false,
		"https://ex.test/demo/%2e%2e/secret": false, "http://ex.test/demo/": false, "https://ex.test:8443/demo/": false,
	} {
		if u, _ := Parse(address); Within(root, u) != want {
			t.Errorf("%s: want %v", address, want)
		}
	}
}

func TestPlainLinksAreReadAsTheStandardSays(t *testing.T) {
	base, _ := Parse("https://ex.test/guide/a.html?q=1")
	parts := strings.Fields("http:// https:// // / / . .. a B.test 1 127.0.0.1 :80/ :81 : ? # = & _ - ( ; ~ xn--")
	random := rand.New(rand.NewPCG(1, 2))
	for range 5_000 {
		link := ""
		for range 1 + random.IntN(6) {
			link += parts[random.IntN(len(parts))]
		}
		got, err := Resolve(base, link)
		want, wantErr := resolveByStandard(base, link)
		if (err == nil) != (wantErr == nil) || err == nil && got.String() != want.String() {
			t.Fatalf("%q: got %v (%v), want %v (%v)", link, got, err, want, wantErr)
		}
	}
}

func TestIsAction(t *testing.T) {
	for want, links := range map[bool]string{
		true: `/w?title=A&action=edit /w?title=A&oldid=3 /a?do=Revisions /a?replytocom=4 /login /users/sign_out
			/blog/wp-login.php /docs/signin?next=/a /wiki/Special:Random /w?title=Special:Random`,
		false: "/history /guide/edit /cli/login /login.html /w?title=History /w?action=view&id=3 /a?mode=advanced /Random",
	} {
		for link := range strings.FieldsSeq(links) {
			if u, _ := Parse("https://ex.test" + link); IsAction(u) != want {
				t.Errorf("%s: want %v", link, want)
			}
		}
	}
}
