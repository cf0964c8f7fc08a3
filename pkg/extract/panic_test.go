package extract

import (
	"testing"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"

	"github.com/llmspipe/llmspipe/pkg/stream"
)

type brokenSelector struct{ cascadia.Sel }

func (brokenSelector) Match(*html.Node) bool { panic("broken") }

func TestPanicCostsOnePage(t *testing.T) {
	s, err := newStage(Options{})
	if err != nil {
		t.Fatal(err)
	}
	s.removed = cascadia.SelectorGroup{brokenSelector{}}
	done, err := s.process(t.Context(), job{record: stream.Page("https://ex.test/").WithText(stream.Body, "<p>a")})
	if err != nil || done.Reason() != stream.ReasonInvalid {
		t.Errorf("got the reason %q, error %v", done.Reason(), err)
	}
}
