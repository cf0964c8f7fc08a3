package extract

import (
	"github.com/JohannesKaufmann/html-to-markdown/v2/converter"
	"golang.org/x/net/html"

	"github.com/llmspipe/llmspipe/internal/gfm"
	"github.com/llmspipe/llmspipe/pkg/fault"
)

// writing holds the options that apply once the content has been found.
type writing struct {
	noImages      bool
	headingOffset int
	plugins       []converter.Plugin
}

func convert(content *html.Node, links *linker, how writing) (gfm.Text, error) {
	opts := gfm.Options{Link: links.link, Image: links.image, HeadingOffset: how.headingOffset, Plugins: how.plugins}
	if how.noImages {
		opts.Image = func(string) string { return "" }
	}
	text, err := gfm.Convert(content, opts)
	if err != nil {
		return gfm.Text{}, fault.New(fault.Config, "a plugin cannot be used: %w", err)
	}
	return text, nil
}

// MarkdownOptions says how [ToMarkdown] writes. The zero value gives the defaults.
type MarkdownOptions struct {
	BaseURL       string // links are resolved against it; if empty, they stay as written
	HeadingOffset int    // added to each heading's level, which stays between 1 and 6
	NoImages      bool
}

// ToMarkdown converts a document or a fragment without looking for its content:
// menus and footers stay. Scripts, controls and hidden text do not.
//
// The error is a [fault.InvalidURL] for a bad BaseURL, and a [fault.Input] for
// HTML past the limits on size and depth.
func ToMarkdown(source string, opts MarkdownOptions) (string, error) {
	return ToMarkdownWith(source, opts)
}

// ToMarkdownWith is [ToMarkdown] with html-to-markdown plugins of your own, which
// work as those of [Options] do. A plugin that fails to start gives a [fault.Config].
func ToMarkdownWith(source string, opts MarkdownOptions, plugins ...converter.Plugin) (string, error) {
	how := writing{noImages: opts.NoImages, headingOffset: opts.HeadingOffset, plugins: plugins}
	return convertWhole(source, opts.BaseURL, how)
}
