//go:build unix

package corpus

import (
	"fmt"

	"golang.org/x/sys/unix"
)

// stampOfFile has the time of the last change of status, which even a build with fixed dates cannot set.
func stampOfFile(path string) string {
	var info unix.Stat_t
	if err := unix.Stat(path, &info); err != nil {
		return ""
	}
	return fmt.Sprint(info.Size, info.Ino, info.Mtim.Nano(), info.Ctim.Nano())
}
