package serve

import (
	"runtime"
	"slices"
	"time"

	"golang.org/x/sys/unix"
)

// A notifier has the kernel report changes in some folders, which spares an idle server the scan of every file.
// The kernel queues a notice before the call that made the change returns. The zero value is ready.
type notifier struct {
	queue  int // inotify's descriptor
	isOpen bool
}

const changes = unix.IN_MODIFY | unix.IN_ATTRIB | unix.IN_CLOSE_WRITE | unix.IN_CREATE | unix.IN_DELETE |
	unix.IN_MOVE | unix.IN_DELETE_SELF | unix.IN_MOVE_SELF

// localSystems are those that only this kernel changes. It hears nothing of what another machine does to NFS.
var localSystems = []uint32{
	unix.EXT4_SUPER_MAGIC, unix.XFS_SUPER_MAGIC, unix.BTRFS_SUPER_MAGIC, unix.TMPFS_MAGIC, unix.OVERLAYFS_SUPER_MAGIC,
}

// add reports whether the changes to a folder's own entries will be noticed.
func (n *notifier) add(dir string) bool {
	var system unix.Statfs_t
	if err := unix.Statfs(dir, &system); err != nil || !slices.Contains(localSystems, uint32(system.Type)) {
		return false
	}
	if !n.isOpen {
		queue, err := unix.InotifyInit1(unix.IN_NONBLOCK | unix.IN_CLOEXEC)
		if err != nil {
			return false
		}
		n.queue, n.isOpen = queue, true
		runtime.AddCleanup(n, func(queue int) { _ = unix.Close(queue) }, queue)
	}
	_, err := unix.InotifyAddWatch(n.queue, dir, changes)
	return err == nil
}

// hasChanged reports whether there has been a change since its last call.
func (n *notifier) hasChanged() (changed bool) {
	var notices [4096]byte
	for n.isOpen {
		if size, _ := unix.Read(n.queue, notices[:]); size <= 0 {
			break
		}
		changed = true
	}
	runtime.KeepAlive(n)
	return changed
}

// fileClock returns the earliest date that a file could get if it were written now.
func fileClock() time.Duration {
	var now unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_REALTIME_COARSE, &now) // zero is early enough
	return time.Duration(now.Nano())
}
