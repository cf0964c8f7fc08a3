//go:build !linux

package command

import "os"

// widenPipe has nothing to do: only Linux lets a program choose a pipe's size.
func widenPipe(*os.File) {}
