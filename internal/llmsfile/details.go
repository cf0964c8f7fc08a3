package llmsfile

import (
	"errors"
	"fmt"

	"github.com/llmspipe/llmspipe/internal/address"
	"github.com/llmspipe/llmspipe/internal/markdown"
	"github.com/llmspipe/llmspipe/internal/plaintext"
)

// CheckDetails says why Markdown cannot stand between the summary and the sections.
// It parses it between two headings, which must be the only ones.
func CheckDetails(details string) error {
	const before, after = "# Name\n\n", "\n\n## Section\n"
	file := before + plaintext.Newlines(details) + after
	for block := range Blocks(file) {
		if base, found := BaseURL(file, block); found {
			if _, err := address.Parse(base.Of(file)); err != nil {
				return fmt.Errorf("its base URL is not usable: %w", err)
			}
		}
		switch {
		case block.Kind != markdown.Heading || block.At == 0:
		case block.At > len(file)-len(after):
			return nil
		default:
			return fmt.Errorf("%q is a heading, and none may come before the sections", FirstLine(file[block.At:]))
		}
	}
	return errors.New("a code fence or an HTML block is never closed, and would swallow the sections")
}
