//go:build unix

package command

import (
	"errors"
	"os"
	"strconv"
	"syscall"
	"time"
)

// watchBuild sends a signal once the llms-build that started this tool has gone.
// After SIGKILL the script cannot stop its stages, which would go on to publish.
func watchBuild(signals chan<- os.Signal) {
	const interval = 100 * time.Millisecond
	pid, err := strconv.Atoi(os.Getenv("LLMS_BUILD_PID"))
	isGone := func() bool { return errors.Is(syscall.Kill(pid, 0), syscall.ESRCH) }
	if err != nil || isGone() { // from inside a container, the script cannot be seen
		return
	}
	go func() {
		for !isGone() {
			time.Sleep(interval)
		}
		signals <- syscall.SIGTERM
	}()
}
