//go:build !linux

package outdir

import (
	"errors"
	"os"
)

// Only Linux can name a file after it is written.

func mostUnnamed() int { return 0 }

func createUnnamed(string) *os.File { return nil }

func giveName(*os.File, string) error { return errors.ErrUnsupported }

// Prepare has nothing to do where files cannot be unnamed.
func Prepare() {}
