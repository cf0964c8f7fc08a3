package outdir

import (
	"errors"
	"path/filepath"

	"golang.org/x/sys/windows"
)

// tryLock opens a file that nobody else may open, and that Windows deletes with
// its handle. A folder cannot be locked there.
func tryLock(dir string) (unlock func(), err error) {
	name, err := windows.UTF16PtrFromString(filepath.Join(dir, ".llms-lock"))
	if err != nil {
		return nil, err
	}
	const shareNothing = 0
	handle, err := windows.CreateFile(name, windows.GENERIC_WRITE, shareNothing, nil, windows.OPEN_ALWAYS,
		windows.FILE_FLAG_DELETE_ON_CLOSE, 0)
	if errors.Is(err, windows.ERROR_SHARING_VIOLATION) {
		return nil, errBusy
	}
	if err != nil {
		return nil, err
	}
	return func() { _ = windows.CloseHandle(handle) }, nil // the lock ends with the process at the latest
}
