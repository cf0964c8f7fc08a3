package outdir

import (
	"fmt"
	"os"

	"golang.org/x/sys/unix"
)

// mostUnnamed leaves half of the process's descriptors for other work. Naming a file needs /proc.
func mostUnnamed() int {
	const most = 4096
	var limit unix.Rlimit
	if unix.Getrlimit(unix.RLIMIT_NOFILE, &limit) != nil || unix.Access("/proc/self/fd", unix.X_OK) != nil {
		return 0
	}
	return int(min(limit.Cur/2, most))
}

// Prepare makes room for the descriptors of the unnamed files, and is best called while there is time to spare.
// Each time that a process with threads outgrows its table of them, Linux makes it wait for several milliseconds.
func Prepare() {
	if fd, err := unix.FcntlInt(uintptr(unix.Stderr), unix.F_DUPFD_CLOEXEC, mostUnnamed()); err == nil {
		_ = unix.Close(fd) // the table stays as large
	}
}

// createUnnamed returns a file in dir that ends with the process unless
// it is given a name, or nil if the file system cannot make one.
func createUnnamed(dir string) *os.File {
	fd, err := unix.Open(dir, unix.O_WRONLY|unix.O_TMPFILE|unix.O_CLOEXEC, 0o666)
	if err != nil {
		return nil
	}
	return os.NewFile(uintptr(fd), dir)
}

func giveName(file *os.File, path string) error {
	link := fmt.Sprintf("/proc/self/fd/%d", file.Fd())
	return unix.Linkat(unix.AT_FDCWD, link, unix.AT_FDCWD, path, unix.AT_SYMLINK_FOLLOW)
}
