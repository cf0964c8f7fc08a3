package command

import (
	"os"

	"golang.org/x/sys/unix"
)

// widenPipe lets a pipe hold several pages, where by default it holds less than
// one and the stages must take turns. Where that is refused, they still can.
func widenPipe(file *os.File) {
	if raw, err := file.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) { _, _ = unix.FcntlInt(fd, unix.F_SETPIPE_SZ, 1<<20) })
	}
}
