package serve

import (
	"strings"
	"testing"
)

func TestAnOriginIsReplacedWhereverTheWritesDivideIt(t *testing.T) {
	const text = "a " + standIn + standIn + " https:// " + standIn + "/b https"
	for cut := range len(text) {
		var got strings.Builder
		r := &replacer{w: &got, old: []byte(standIn), new: []byte("O")}
		_, _ = r.Write([]byte(text[:cut]))
		_, _ = r.Write([]byte(text[cut:]))
		if err := r.flush(); err != nil || got.String() != "a OO https:// O/b https" {
			t.Errorf("cut at %d: %q, %v", cut, &got, err)
		}
	}
}
