package command

import (
	"fmt"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/llmspipe/llmspipe/pkg/stream"
)

func TestALogHearsOfProgressEvenWhileNothingArrives(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		page := stream.Page("https://ex.test/")
		slow := func(yield func(stream.Record, error) bool) {
			yield(page, nil)
			time.Sleep(20 * time.Second)
			yield(page.Skip("fetch", stream.ReasonRobots, ""), nil)
			time.Sleep(2 * time.Minute)
		}
		var lines []string
		log := func(format string, args ...any) { lines = append(lines, fmt.Sprintf(format, args...)) }
		for _, err := range logProgress(slow, log) {
			if err != nil {
				t.Fatal(err)
			}
		}
		want := []string{
			"still working after 10s: 1 page read, 0 skipped", "still working after 30s: 1 page read, 1 skipped",
			"still working after 1m10s: 1 page read, 1 skipped", "still working after 2m10s: 1 page read, 1 skipped",
		}
		if !slices.Equal(lines, want) {
			t.Errorf("got %q", lines)
		}
	})
}
