package plaintext

import (
	"encoding/json"
	"fmt"
	"strings"
)

// JSON returns a value as one line, with < and > as they are, which keeps HTML short and legible.
// It panics on a value that JSON cannot hold, such as a channel.
func JSON(value any) string {
	var line strings.Builder
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic(err)
	}
	return strings.TrimSuffix(line.String(), "\n")
}

// PrintableJSON is [JSON] with an escape for each character that a terminal would obey.
func PrintableJSON(value any) string {
	return replace(JSON(value), func(r rune) string { return fmt.Sprintf(`\u%04x`, r) })
}
