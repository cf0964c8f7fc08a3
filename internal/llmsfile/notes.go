package llmsfile

import (
	"strings"

	"github.com/llmspipe/llmspipe/internal/markdown"
	"github.com/llmspipe/llmspipe/internal/plaintext"
)

// Notes returns the text after a link and its separator, on one line.
func Notes(file string, l markdown.Link) string {
	return markdown.Unescape(plaintext.Line(file[Separator(file, l).End:l.Rest.End]))
}

// Separator returns the colon after a link, or the dash or other sign that
// was typed in its place, with the spaces around it. It is empty if there is none.
func Separator(file string, l markdown.Link) markdown.Span {
	text := strings.TrimLeft(l.Rest.Of(file), " \t\u00a0")
	rest, found := strings.CutPrefix(text, ":")
	if !found {
		rest = strings.TrimLeft(text, "-–—―：|,;·•→")
		// A hyphen that is joined to what follows belongs to it, as in --force or -1.
		joined := strings.HasPrefix(text, "-") && rest != "" && !strings.ContainsAny(rest[:1], " \t\r\n")
		if rest == text || joined {
			return markdown.Span{Start: l.Rest.Start, End: l.Rest.Start}
		}
	}
	return markdown.Span{Start: l.Rest.Start, End: l.Rest.End - len(strings.TrimLeft(rest, " \t"))}
}
