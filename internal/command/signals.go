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

// grace is how long a tool may clean up after a signal. A second Ctrl-C ends it
// sooner. A second SIGTERM does not: one that is sent to a process group also
// arrives by way of each script that passes signals on.
const grace = 10 * time.Second

// AlwaysFinish makes the tool wait for Run after a signal, however long that
// takes. It is for a tool that would otherwise leave some files old and some new.
func (e *Env) AlwaysFinish() { e.finishes.Store(true) }

// untilSignal returns run's exit code. A signal cancels run's context, and the
// code is then the shell's 128 + N, unless run still ends well, as a server does.
func (e *Env) untilSignal(run func(context.Context) int) int {
	// With SIGPIPE caught, a write to a closed pipe is an error like another,
	// and the tool gets to remove what it has made.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	signals := make(chan os.Signal, 2)
	for _, stop := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		if stop != syscall.SIGHUP || !signal.Ignored(stop) { // nohup stays in force
			signal.Notify(signals, stop)
		}
	}
	watchBuild(signals)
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
	if e.endsWell(done, signals) {
		return 0
	}
	number, _ := received.(syscall.Signal)
	return 128 + int(number)
}

// endsWell waits for a run that has been cancelled.
func (e *Env) endsWell(done <-chan int, signals <-chan os.Signal) bool {
	if e.finishes.Load() {
		return <-done == 0
	}
	for deadline := time.After(grace); ; {
		select {
		case code := <-done:
			return code == 0
		case <-deadline:
			return false
		case again := <-signals:
			if again == os.Interrupt {
				return false
			}
		}
	}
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
