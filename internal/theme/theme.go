// Package theme tells what a theme repeats from what an author wrote, by looking at the whole site.
package theme
