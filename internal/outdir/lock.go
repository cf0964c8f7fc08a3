//go:build !windows

package outdir

import (
	"os"

	"github.com/gofrs/flock"
)

// tryLock locks the folder itself, so there is no lock file to leave behind.
func tryLock(dir string) (unlock func(), err error) {
	folder := flock.New(dir, flock.SetFlag(os.O_RDONLY))
	locked, err := folder.TryLock()
	if err != nil {
		return nil, err
	}
	if !locked {
		return nil, errBusy
	}
	return func() { _ = folder.Close() }, nil // the lock ends with the process at the latest
}
