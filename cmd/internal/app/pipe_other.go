//go:build !linux

package app

import "os"

// widenPipe has nothing to do: only Linux lets a program choose a pipe's size.
func widenPipe(*os.File) {}
