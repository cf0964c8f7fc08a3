//go:build !unix

package command

import "os"

// watchBuild does nothing where a shell's process ids are not the system's.
func watchBuild(chan<- os.Signal) {}
