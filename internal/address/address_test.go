package address

import "testing"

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
