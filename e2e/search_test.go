//go:build unix

package e2e

import (
	"debug/buildinfo"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/llmspipe/llmspipe/internal/sitetest"
)

func TestEverySourceGivesTheSameAnswer(t *testing.T) {
	sh := newShell(t, "LLMS_SITE=https://example.com", "LLMS_CACHE=cache")
	sh.run(`llms-sitemap "$SITE" | llms-fetch | llms-extract | llms-group > site.ndjson
		llms-chunk < site.ndjson > chunks.ndjson
		llms-render --markdown --out-dir out < chunks.ndjson
		llms-render --markdown --skip-full --out-dir twins < site.ndjson`, 0)
	served := startServe(sh, sampleSite)
	for _, source := range []string{
		"site.ndjson", "chunks.ndjson", "- < site.ndjson", "<(cat site.ndjson)", "out", "twins", "out/llms-full.txt",
		`"$SITE"`, served,
	} {
		got := sh.output("llms-search " + source + " tar xf")
		if !strings.HasPrefix(got, "## Install\nhttps://example.com/guide/install.html\n\n") {
			t.Errorf("%s: got %s", source, got)
		}
	}
}

func TestThePipeLinksNoSearchEngine(t *testing.T) {
	for _, tool := range tools {
		if tool == "build" {
			continue
		}
		info, err := buildinfo.ReadFile(filepath.Join(bin, "llms-"+tool))
		if err != nil {
			t.Fatal(err)
		}
		for _, module := range []string{"modernc.org/sqlite", "modelcontextprotocol/go-sdk", "blevesearch/snowballstem"} {
			if isLinked := strings.Contains(info.String(), module); isLinked != (tool == "search" || tool == "serve") {
				t.Errorf("llms-%s links %s: %v", tool, module, isLinked)
			}
		}
	}
}

// mcpShell has the folder of the protocol's own tools in $MCP.
func mcpShell(t *testing.T) *shell {
	t.Helper()
	sitetest.Need(t, "node")
	return newShell(t, "MCP="+npmFolder(t, "mcp"))
}

// npmFolder returns a folder of e2e whose packages have been installed.
func npmFolder(t *testing.T, name string) string {
	t.Helper()
	dir := filepath.Join(checkout, "e2e", name)
	if _, err := os.Stat(filepath.Join(dir, "node_modules")); err != nil && os.Getenv("LLMSPIPE_TEST_ALL") != "" {
		t.Fatal(err)
	} else if err != nil {
		t.Skip("run npm ci in e2e/" + name)
	}
	return dir
}

func TestTheTypeScriptClient(t *testing.T) {
	sh := mcpShell(t)
	sh.write("host/tide/1.9/old.html", sitetest.Markup("A retired page"))
	sh.run(`cp -R "$SITE" host/tide/1.10`, 0)
	for _, server := range []string{
		`llms-search --cache cache --mcp "$CHECKOUT/testdata/llms-full.txt"`,
		"llms-search --cache cache --mcp tide@1.9=host/tide/1.9 tide@1.10=host/tide/1.10",
		startServe(sh, sampleSite) + "/mcp",
		startServe(sh, "--versions", "host") + "/mcp",
	} {
		sh.run(`node "$MCP/client.mjs" `+server, 0)
	}
}

// The suite's other scenarios want tools, prompts and resources of its own choosing.
func TestTheConformanceSuite(t *testing.T) {
	sh := mcpShell(t)
	server := startServe(sh, sampleSite)
	for _, scenario := range []string{"server-initialize", "ping", "tools-list", "dns-rebinding-protection"} {
		report := sh.output(`node "$MCP/conformance.mjs" server --url ` + server + "/mcp --scenario " + scenario)
		if !strings.Contains(report, "SUCCESS") || !strings.Contains(report, " 0 failed, 0 warnings") {
			t.Errorf("%s:\n%s", scenario, report)
		}
	}
}
