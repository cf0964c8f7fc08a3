package stream

import (
	"fmt"
	"strings"
	"testing"
)

func TestALoginIsDroppedOnReading(t *testing.T) {
	for line, want := range map[string]string{
		"http://bob:hunter2@ex.test/a":           "http://ex.test/a",
		`{"url":"http://bob:hunter2@ex.test/a"}`: "http://ex.test/a",
		`{"url":"http://bob:hunter2#1@ex.test"}`: "http://ex.test",
		"http://ex.test/@scope/a?to=b@c":         "http://ex.test/@scope/a?to=b@c",
		"http://bob:hunter2/1@ex.test":           "",
	} {
		record, err := Parse(line)
		if record.URL() != want || strings.Contains(fmt.Sprint(record, err), "hunter2") {
			t.Errorf("%s: got %v, %v", line, record, err)
		}
	}
}
