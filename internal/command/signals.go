package command

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"os/signal"
	"runtime"
	"syscall"
	"time"
)

// grace is how long a tool may clean up after a signal. A second signal ends it.
const grace = 10 * time.Second

// untilSignal returns run's exit code. A signal cancels run's context, and the
// code is then the shell's 128 + N, unless run still ends well, as a server does.
func untilSignal(run func(context.Context) int) int {
	// With SIGPIPE caught, a write to a closed pipe is an error like another,
	// and the tool gets to remove what it has made.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	signals := make(chan os.Signal, 2)
	for _, stop := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		if stop != syscall.SIGHUP || !signal.Ignored(stop) { // nohup stays in force
			signal.Notify(signals, stop)
		}
	}
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	done := make(chan int, 1)
	go func() { done <- run(ctx) }()

	var received os.Signal
	select {
	case code := <-done:
		return code
	case received = <-signals:
	}
	cancel()
	select {
	case code := <-done:
		if code == 0 {
			return 0
		}
	case <-signals:
	case <-time.After(grace):
	}
	number, _ := received.(syscall.Signal)
	return 128 + int(number)
}

// isClosedPipe reports whether the reader of standard output has gone.
func isClosedPipe(err error) bool {
	const windowsBrokenPipe, windowsNoData = syscall.Errno(109), syscall.Errno(232)
	failed, ok := errors.AsType[*fs.PathError](err)
	if !ok || failed.Path != os.Stdout.Name() {
		return false
	}
	if runtime.GOOS == "windows" {
		return errors.Is(err, windowsBrokenPipe) || errors.Is(err, windowsNoData)
	}
	return errors.Is(err, syscall.EPIPE)
}
