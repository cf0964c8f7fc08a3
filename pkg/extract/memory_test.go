package extract_test

import (
	"sync/atomic"
	"testing"

	"github.com/JohannesKaufmann/html-to-markdown/v2/converter"

	"github.com/llmspipe/llmspipe/pkg/extract"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

// conversionCounter is a plugin that counts the pages which are converted.
type conversionCounter struct{ atomic.Int32 }

func (*conversionCounter) Name() string { return "counter" }

func (c *conversionCounter) Init(*converter.Converter) error {
	c.Add(1)
	return nil
}

func TestAMemoryConvertsOnlyWhatChanged(t *testing.T) {
	var counter conversionCounter
	opts := extract.Options{Memory: &extract.Memory{}, Plugins: []converter.Plugin{&counter}}
	for i, step := range []struct {
		text      string
		converted bool
	}{{"one", true}, {"one", false}, {"one", false}, {"two", true}, {"two", false}} {
		got := run(t, opts, pageWith("<p>"+step.text))[0].Text(stream.Markdown)
		if converted := counter.Swap(0) > 0; got != step.text || converted != step.converted {
			t.Errorf("run %d gave %q, and converted is %v", i+1, got, converted)
		}
	}
}
