package config

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/natefinch/atomic"
	"github.com/tidwall/gjson"

	"github.com/llmspipe/llmspipe/internal/plaintext"
	"github.com/llmspipe/llmspipe/pkg/fault"
)

// A Patch holds new values for some keys of a configuration file.
type Patch struct{ settings []setting }

type setting struct {
	path  []string // such as crawl, pages
	value string   // as JSON
}

// NewPatch returns what turns one configuration into another, as far as the
// index's words and order go: the head, the links and the titles of sections.
func NewPatch(before, after Config) Patch {
	old := before.wording()
	var p Patch
	for i, s := range after.wording() {
		if s.value != old[i].value {
			p.settings = append(p.settings, s)
		}
	}
	return p
}

func (c Config) wording() []setting {
	type section struct {
		Title string      `json:"title"`
		Links []savedLink `json:"links"`
	}
	sections := []section{}
	for _, s := range c.Sections {
		sections = append(sections, section{s.Title, savedLinks(s.Links)})
	}
	set := func(key string, value any) setting { return setting{strings.Split(key, "."), plaintext.JSON(value)} }
	return []setting{
		set("name", c.Name), set("summary", textOrFalse(c.Summary, c.NoSummary)), set("details", c.Details),
		set("sections", sections), set("optional", savedLinks(c.Optional)),
		set("crawl.renameSections", c.Crawl.RenameSections), set("crawl.sectionOrder", c.Crawl.SectionOrder),
		set("crawl.pages", savedLinks(c.Crawl.Pages)), set("output.links", savedLinks(c.IndexLinks)),
	}
}

type savedLink struct {
	URL     string          `json:"url,omitempty"`
	Link    string          `json:"link,omitempty"`
	Title   string          `json:"title,omitempty"`
	Notes   json.RawMessage `json:"notes,omitempty"`
	Section string          `json:"section,omitempty"`
	After   string          `json:"after,omitempty"`
	Listed  *bool           `json:"listed,omitempty"`
}

func savedLinks(links []Link) []savedLink {
	saved := make([]savedLink, len(links))
	for i, l := range links {
		saved[i] = savedLink{URL: l.URL, Link: l.Target, Title: l.Title, Section: l.Section, After: l.After}
		if l.Notes != "" || l.NoNotes {
			saved[i].Notes = textOrFalse(l.Notes, l.NoNotes)
		}
		if l.Unlisted {
			saved[i].Listed = new(false)
		}
	}
	return saved
}

func textOrFalse(text string, isFalse bool) json.RawMessage {
	if isFalse {
		return json.RawMessage("false")
	}
	return json.RawMessage(plaintext.JSON(text))
}

// Keys returns the keys that the patch sets, such as crawl.pages.
func (p Patch) Keys() (keys []string) {
	for _, s := range p.settings {
		keys = append(keys, strings.Join(s.path, "."))
	}
	return keys
}

// String returns the keys and their values as one JSON object, which is JavaScript too.
func (p Patch) String() string { return p.applyToJSON("") }

// ErrJavaScript is the error of [Patch.Save] for a file that is a program.
var ErrJavaScript = errors.New("a JavaScript configuration cannot be edited")

// Save sets the keys in a YAML or JSON file, which it creates if need be. The file's
// other lines stay as they are, and so do the comments on the values that it keeps.
func (p Patch) Save(path string) error {
	if isJavaScript(path) {
		return ErrJavaScript
	}
	if err := p.save(path); err != nil {
		return fault.New(fault.Output, "cannot save the changes in %s: %w", path, err)
	}
	return nil
}

func (p Patch) save(path string) error {
	data, err := readText(path)
	isNew := errors.Is(err, fs.ErrNotExist)
	if err != nil && !isNew {
		return err
	}
	text, err := p.applyTo(plaintext.Newlines(string(data)), isYAML(path))
	if err != nil {
		return err
	}
	if isNew {
		return os.WriteFile(path, []byte(text), 0o666)
	}
	if bytes.Contains(data, []byte("\r\n")) {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	if path, err = filepath.EvalSymlinks(path); err != nil { // a symbolic link stays one
		return err
	}
	return atomic.WriteFile(path, strings.NewReader(text))
}

func (p Patch) applyTo(text string, isYAML bool) (string, error) {
	if isYAML {
		return p.applyToYAML(text)
	}
	if _, _, err := Validate([]byte(cmp.Or(text, "{}"))); err != nil {
		return "", err
	}
	text = p.applyToJSON(text)
	_, _, err := Validate([]byte(text))
	return text, err
}

// applyToJSON indents the new values as the file's first key is. A file on one line is first spread over several.
func (p Patch) applyToJSON(text string) string {
	text = cmp.Or(strings.TrimSpace(text), "{}")
	_, rest, isSpread := strings.Cut(text, "\n")
	step := cmp.Or(rest[:len(rest)-len(strings.TrimLeft(rest, " \t"))], "  ")
	if !isSpread {
		text = indented(text, "", step)
	}
	for _, s := range p.settings {
		text = setInJSON(text, s, "", step)
	}
	return text + "\n"
}

// setInJSON replaces or adds one value in an object that is indented by margin, and makes the objects on the way.
func setInJSON(object string, s setting, margin, step string) string {
	if len(s.path) == 0 {
		return indented(s.value, margin, step)
	}
	if !strings.HasPrefix(object, "{") {
		object = "{}"
	}
	old := gjson.Get(object, s.path[0])
	value := setInJSON(old.Raw, setting{s.path[1:], s.value}, margin+step, step)
	if old.Exists() {
		return object[:old.Index] + value + object[old.Index+len(old.Raw):]
	}
	if object = strings.TrimSpace(strings.TrimSuffix(object, "}")); object != "{" {
		object += ","
	}
	return object + "\n" + margin + step + plaintext.JSON(s.path[0]) + ": " + value + "\n" + margin + "}"
}

func indented(value, margin, step string) string {
	var spread bytes.Buffer
	_ = json.Indent(&spread, []byte(value), margin, step) // it is valid
	return spread.String()
}
