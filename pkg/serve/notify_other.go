//go:build !linux

package serve

import "time"

// A notifier notices nothing here, so each request has the folder scanned.
type notifier struct{}

func (*notifier) add(string) bool  { return false }
func (*notifier) hasChanged() bool { return false }

func fileClock() time.Duration { return 0 }
