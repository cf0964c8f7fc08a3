package markdown

import (
	"fmt"
	"strings"
)

// The parser takes quadratic time in each of these.
const (
	maxNesting     = 512    // quotes and lists that one line opens
	maxLineLinks   = 2000   // links on one line
	maxDefinitions = 10_000 // link definitions with no blank line between them
)

// Check returns an error for Markdown that [Rewrite] would take too long on.
func Check(markdown string) error {
	definitions := 0
	for line := range strings.Lines(markdown) {
		rest := strings.TrimLeft(line, "> \t-+*.)0123456789")
		markers := line[:len(line)-len(rest)]
		if strings.TrimSpace(rest) == "" {
			definitions = 0
		} else if rest[0] == '[' && strings.Contains(rest, "]:") {
			definitions++
		}
		switch {
		case len(markers) > maxNesting && nesting(markers) > maxNesting:
			return fmt.Errorf("a line opens more than %d quotes and lists", maxNesting)
		case strings.Count(rest, "](") > maxLineLinks:
			return fmt.Errorf("a line has more than %d links", maxLineLinks)
		case definitions > maxDefinitions:
			return fmt.Errorf("more than %d link definitions stand in a row", maxDefinitions)
		}
	}
	return nil
}

func nesting(markers string) int {
	depth := strings.Count(markers, ">")
	for marker := range strings.FieldsSeq(markers) {
		if strings.ContainsAny(marker[len(marker)-1:], "-+*.)") {
			depth++
		}
	}
	return depth
}
