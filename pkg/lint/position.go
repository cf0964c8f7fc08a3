package lint

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/llmspipe/llmspipe/internal/plaintext"
)

type position struct{ line, column int }

// wholeFile is where an issue stands that is about no one line.
var wholeFile = position{1, 1}

// A locator turns offsets into positions. It goes on from the last one, so it
// must be asked in the order of the file.
type locator struct {
	file   string
	offset int
	at     position
}

func (l *locator) locate(offset int) position {
	if l.offset == 0 {
		l.at = position{1, 1}
	}
	for ; l.offset < offset; l.offset++ {
		switch c := l.file[l.offset]; {
		case c == '\n' || c == '\r' && !strings.HasPrefix(l.file[l.offset:], "\r\n"):
			l.at = position{l.at.line + 1, 1}
		case utf8.RuneStart(c):
			l.at.column++
		}
	}
	return l.at
}

// maxQuoted is how many characters of the file a message repeats.
const maxQuoted = 200

// quote returns a piece of the file for a message: short, in quotation marks,
// and with no control characters or passwords.
func quote(text string) string {
	if strings.Contains(text, "@") {
		text = plaintext.WithoutPasswords(text)
	}
	count := 0
	for i := range text {
		if count++; count > maxQuoted {
			return strconv.Quote(text[:i] + "…")
		}
	}
	return strconv.Quote(text)
}
