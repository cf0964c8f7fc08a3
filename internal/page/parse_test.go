package page

import (
	"errors"
	"fmt"
	"net/url"
	"strings"
	"testing"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

func bodyOf(t *testing.T, source string) string {
	t.Helper()
	root, err := Parse(source)
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	for child := range FindTag(root, atom.Body).ChildNodes() {
		if err := html.Render(&out, child); err != nil {
			t.Fatal(err)
		}
	}
	return out.String()
}

func TestParse(t *testing.T) {
	const xhtml = `<html xmlns="http://www.w3.org/1999/xhtml">`
	const shadow = `<template shadowrootmode="open">`
	for _, c := range []struct{ name, source, want string }{
		{"script", xhtml + `<head><title/><script src="a"/><script>b</script></head><p>c</p>`, "<p>c</p>"},
		{"script in HTML", `<SCRIPT src="a" /><p>c</p>`, "<p>c</p>"},
		{"script with its end", `<script src="a"/>b()</script><p>c</p>`, "<p>c</p>"},
		{"empty elements", xhtml + `<div><div/><b/>a<br/></div>b`, "<div><div></div><b></b>a<br/></div>b"},
		{"a slash means nothing in HTML", `<div/>a</div>b`, "<div>a</div>b"},
		{"anchor", `<a id="x"/>a <a href="y">b</a>`, `<a id="x"></a>a <a href="y">b</a>`},
		{"link with its end", xhtml + `<a href="y"/>b</a>`, `<a href="y">b</a>`},
		{"slash in an address", xhtml + `<q cite=/y/>b</q><i/>`, `<q cite="/y/">b</q><i></i>`},
		{"CDATA", xhtml + `<pre><![CDATA[a <b> &amp;]]></pre>`, "<pre>a &lt;b&gt; &amp;amp;</pre>"},
		{"CDATA in a script", xhtml + `<body><script><![CDATA[a<b]]></script>`, "<script><![CDATA[a<b]]></script>"},
		{"frame in noscript", `<body><noscript><iframe></noscript>a`, "<noscript><iframe></iframe></noscript>a"},
		{"open in noscript", `<body><noscript><div><p>a</noscript>b`, "<noscript><div><p>a</p></div></noscript>b"},
		{"closed in noscript", `<div><noscript><div>a</div></noscript>b`, "<div><noscript><div>a</div></noscript>b</div>"},
		{"slots", `<div>` + shadow + `<h2><slot name="t">x</slot></h2><slot></slot><slot name="u">c</slot></template>` +
			`b<i slot="t">a</i><i slot="none">x</i></div>`, `<div><h2><i slot="t">a</i></h2>bc</div>`},
		{"a slot handed on", `<div>` + shadow + `<p>` + shadow + `a<slot name="in"></slot>c</template>` +
			`<slot slot="in"></slot></p></template>b</div>`, "<div><p>abc</p></div>"},
		{"inert template", `<p>shadowroot<template>a</template></p>`, "<p>shadowroot<template>a</template></p>"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := bodyOf(t, c.source); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}

func numbered(format string, count int) string {
	var out strings.Builder
	for i := range count {
		fmt.Fprintf(&out, format, i)
	}
	return out.String()
}

func TestUnclosedFormatting(t *testing.T) {
	fonts, blocks := numbered(`<font color="#%d">`, 400), strings.Repeat("<p>x</p>", 5000)
	for name, c := range map[string]struct {
		source string
		want   error
	}{
		"fonts":               {"<p>" + fonts + blocks, errReopening},
		"capitals":            {"<p>" + numbered("<EM ID=%d>", 400) + blocks, errReopening},
		"closed too late":     {"<p>" + fonts + blocks + strings.Repeat("</font>", 400), errReopening},
		"closed in comments":  {"<p>" + numbered("<b id=%d><!-- </b> -->", 400) + blocks, errReopening},
		"closed in a value":   {"<p>" + numbered(`<b id="%d></b>">`, 400) + blocks, errReopening},
		"in a cell":           {"<table><td><p>" + fonts + blocks, errReopening},
		"many attributes":     {"<p><a " + numbered("a%d ", 1000) + ">" + blocks, errReopening},
		"before a few blocks": {"<p>" + fonts + "<p>x<p>y", nil},
		"all the same":        {strings.Repeat("<p><font size=2>x", 5000), nil},
		"one in each cell":    {"<table>" + numbered("<tr><td><font color=#%d>x", 5000), nil},
		"around blocks":       {numbered("<font color=#%d><p>x</p></font>", 5000), nil},
		"anchors":             {numbered("<b><p><a name=%d>x</p></b>", 5000), nil},
	} {
		t.Run(name, func(t *testing.T) {
			if _, err := Parse(c.source); !errors.Is(err, c.want) {
				t.Errorf("got %v, want %v", err, c.want)
			}
		})
	}
}

func TestSlotsCannotMakeATreeTooDeep(t *testing.T) {
	host := `<div><template shadowrootmode="open">` + strings.Repeat("<div>", 100) + "<slot></slot></template>"
	if _, err := Parse(strings.Repeat(host, 6) + "a"); !errors.Is(err, errSlotsTooDeep) {
		t.Errorf("got %v", err)
	}
}

func TestScanReadsWhatParseReads(t *testing.T) {
	for _, source := range []string{
		`<title/><script src="a"/><p>Text <a href="/b">b</a></p>`,
		`<x-y><template shadowrootmode="open"><p>Text <a href="/b">b</a></p></template></x-y>`,
	} {
		scan := ScanWhole(source, &url.URL{Scheme: "https", Host: "ex.test", Path: "/"})
		if scan.Blank() || len(scan.Links(false)) != 1 {
			t.Errorf("%s: blank %v, links %v", source, scan.Blank(), scan.Links(false))
		}
	}
}
