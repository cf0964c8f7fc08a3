package command

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"
)

// An Action checks a flag's value and stores it. Its error says what is wanted,
// such as "must be a whole number". Unlike a Destination, it acts only if the
// flag was given, and after the configuration, which it thus overrules.
type Action[T any] = func(*cli.Context, T) error

// Set stores the value as it is.
func Set[T any](to *T) Action[T] {
	return func(_ *cli.Context, value T) error {
		*to = value
		return nil
	}
}

// Parsed stores what parse makes of the value.
func Parsed[T any](to *T, parse func(string) (T, error)) Action[string] {
	return func(_ *cli.Context, value string) (err error) {
		*to, err = parse(value)
		return err
	}
}

// OneOf stores one of a few words. For the shells to complete them, the flag's
// Usage has them as its placeholder, as in "the order: `old|new`".
func OneOf[T ~string](to *T, words ...string) Action[string] {
	return func(_ *cli.Context, value string) error {
		if !slices.Contains(words, value) {
			return errors.New("must be one of " + strings.Join(words, ", "))
		}
		*to = T(value)
		return nil
	}
}

// Force is for a pair of switches, such as --js and --no-js, that take a
// decision away from the tool. With =false, a switch gives the decision back.
func Force(to **bool, decision bool) Action[bool] {
	return func(_ *cli.Context, on bool) error {
		if on {
			*to = &decision
		} else if *to != nil && **to == decision {
			*to = nil
		}
		return nil
	}
}

// Int stores a whole number, least or more. The library's IntFlag would read
// 010 as 8, and says no more of a wrong number than "parse error".
func Int(to *int, least int) Action[string] {
	return func(_ *cli.Context, value string) error {
		number, err := strconv.Atoi(value)
		switch {
		case err != nil || number < least:
			return fmt.Errorf("must be a whole number, %d or more", least)
		case number > math.MaxInt32:
			return fmt.Errorf("must be at most %d", math.MaxInt32)
		}
		*to = number
		return nil
	}
}

// OptionalInt is Int, from 0 up, for a setting whose default is not 0.
func OptionalInt(to **int) Action[string] {
	return func(c *cli.Context, value string) error {
		*to = new(int)
		return Int(*to, 0)(c, value)
	}
}
