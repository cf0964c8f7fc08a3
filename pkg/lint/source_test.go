package lint_test

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/llmspipe/llmspipe/pkg/fault"
	"github.com/llmspipe/llmspipe/pkg/lint"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestFixKeepsEncodingAndMode(t *testing.T) {
	const before, after = "# Café 🌊\r\n\r\n## Docs\r\n- [A](https://ex.test/a) - é\r\n",
		"# Café 🌊\r\n\r\n## Docs\r\n- [A](https://ex.test/a): é\r\n"
	for _, saved := range []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		folder := t.TempDir()
		file, link := filepath.Join(folder, "index"), filepath.Join(folder, "llms.txt")
		if err := os.WriteFile(file, must(saved.NewEncoder().Bytes([]byte(before))), 0o750); err != nil {
			t.Fatal(err)
		}
		if err := os.Symlink("index", link); err != nil && runtime.GOOS == "windows" {
			t.Skip(err)
		}
		mode := must(os.Stat(file)).Mode()

		source := must(lint.ReadFile(folder))
		if got := brief(source.Check(lint.Options{}).Issues); got != "summary 1:1, link-notes 4:25" {
			t.Errorf("%v: got %s", saved, got)
		}
		source.Text, _ = lint.Fix(source.Text, lint.Options{})
		err := source.WriteFile()
		if got := string(must(os.ReadFile(file))); got != must(saved.NewEncoder().String(after)) || err != nil {
			t.Errorf("%v: got %q, %v", saved, got, err)
		}
		if must(os.Stat(file)).Mode() != mode || must(os.Readlink(link)) != "index" || len(must(os.ReadDir(folder))) != 2 {
			t.Errorf("%v: the mode or the folder has changed", saved)
		}
	}
}

func TestReadNamesTheCause(t *testing.T) {
	for want, data := range map[string]string{
		"in:2: the byte 0xE9 is not UTF-8": "# \uFFFD\r\nCaf\xe9\n",
		"UTF-16 with no byte order mark":   "#\x00 \x00A\x00",
		"cut or damaged":                   "\xFF\xFE#\x00 ",
		"limit of 32 MiB":                  strings.Repeat("x", 32<<20+1),
		"limit of 1000000 lines":           strings.Repeat("\n", 1_000_001),
	} {
		if _, err := lint.Read(strings.NewReader(data), "in"); !errors.Is(err, fault.Input) ||
			!strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
