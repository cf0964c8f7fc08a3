package outdir

import (
	"fmt"
	"os"

	"golang.org/x/sys/unix"
)

// mostUnnamed leaves half of the process's descriptors for other work.
func mostUnnamed() int64 {
	const most = 4096
	var limit unix.Rlimit
	if unix.Getrlimit(unix.RLIMIT_NOFILE, &limit) != nil {
		return 0
	}
	return int64(min(limit.Cur/2, most))
}

// createUnnamed returns a file in the folder that ends with the process unless
// it is given a name, or nil if the system cannot make one.
func createUnnamed(root *os.Root) *os.File {
	file, err := root.OpenFile(".", os.O_RDWR|unix.O_TMPFILE, 0o666)
	if err != nil {
		return nil
	}
	if _, err := os.Stat(procPath(file)); err != nil {
		file.Close()
		return nil
	}
	return file
}

func giveName(file *os.File, path string) error {
	return unix.Linkat(unix.AT_FDCWD, procPath(file), unix.AT_FDCWD, path, unix.AT_SYMLINK_FOLLOW)
}

func procPath(file *os.File) string { return fmt.Sprintf("/proc/self/fd/%d", file.Fd()) }
