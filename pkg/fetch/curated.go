package fetch

import (
	"path"
	"regexp"
	"strings"

	"github.com/llmspipe/llmspipe/internal/address"
	"github.com/llmspipe/llmspipe/internal/gfm"
	"github.com/llmspipe/llmspipe/internal/httpclient"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

var languageEnding = regexp.MustCompile(`^\.[a-z][a-z0-9]*$`)

// useListedFile finishes the record of a file that an llms.txt links to, unless it is a page. Its author
// wanted it listed, so source code becomes a code block, and what is not text stays a link.
func (j *job) useListedFile(response *httpclient.Response) (isFile bool) {
	mediaType, ending := response.ContentType(), strings.ToLower(path.Ext(j.url.Path))
	hasCodeName := languageEnding.MatchString(ending) && !address.KindOf(ending).IsReadable()
	switch {
	case address.KindOfType(mediaType).IsPage() || isText(mediaType) && !hasCodeName:
		return false
	case isSource(mediaType) && !response.IsBinary():
		var language string
		if hasCodeName {
			language = ending[1:]
		}
		j.record = withMarkdownBody(j.record, gfm.CodeBlock(strings.TrimRight(j.decode(response), "\r\n"), language))
	default:
		j.record = j.record.WithText(stream.ContentType, mediaType)
	}
	return true
}

func isSource(mediaType string) bool {
	return strings.HasPrefix(mediaType, "text/") || isData(mediaType) || strings.HasSuffix(mediaType, "script")
}
