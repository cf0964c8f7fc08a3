package command

import (
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
)

// A Flag is one setting. It writes to its destination only if it was given.
type Flag struct {
	name, short string
	placeholder string // empty for a switch
	usage       string
	fallback    string
	repeated    bool
	noVariable  bool
	secret      bool // its value is never repeated in a message
	isEarly     bool // applied before the configuration is read
	set         func(values []string) error
}

// Func defines a flag with one value, which set checks and stores. The error
// says what is wanted, such as "must be a whole number".
func Func(name, placeholder, usage string, set func(value string) error) Flag {
	return Flag{name: name, placeholder: placeholder, usage: usage, set: func(values []string) error {
		return set(values[len(values)-1])
	}}
}

// String defines a flag that takes text.
func String[T ~string](to *T, name, placeholder, usage string) Flag {
	return Func(name, placeholder, usage, func(value string) error {
		*to = T(value)
		return nil
	})
}

// Choice defines a flag that takes one of a few words.
func Choice[T ~string](to *T, name, usage string, choices ...string) Flag {
	return Func(name, strings.Join(choices, "|"), usage, func(value string) error {
		if !slices.Contains(choices, value) {
			return errors.New("must be one of " + strings.Join(choices, ", "))
		}
		*to = T(value)
		return nil
	})
}

// Strings defines a flag that can be repeated. Commas have no meaning in it,
// and its variable holds one value a line.
func Strings(to *[]string, name, placeholder, usage string) Flag {
	return Flag{name: name, placeholder: placeholder, usage: usage, repeated: true, set: func(values []string) error {
		*to = values
		return nil
	}}
}

// Switch defines a flag that takes no value, or =true or =false.
func Switch(name, usage string, set func(on bool)) Flag {
	return Func(name, "", usage, func(value string) error {
		on, err := strconv.ParseBool(value)
		if err != nil {
			return errors.New("must be true or false")
		}
		set(on)
		return nil
	})
}

// Bool defines a switch that sets *to.
func Bool(to *bool, name, usage string) Flag {
	return Switch(name, usage, func(on bool) { *to = on })
}

// Force defines one of a pair of switches, such as --js and --no-js, that take
// a decision away from the tool. With =false it gives the decision back.
func Force(to **bool, value bool, name, usage string) Flag {
	return Switch(name, usage, func(on bool) {
		if on {
			*to = &value
		} else if *to != nil && **to == value {
			*to = nil
		}
	})
}

// Int defines a flag that takes a whole number, least or more.
func Int(to *int, name, usage string, least int) Flag {
	return Func(name, "N", usage, func(value string) error {
		number, err := strconv.Atoi(value)
		switch {
		case err != nil || number < least:
			return fmt.Errorf("must be a whole number, %d or more", least)
		case number > math.MaxInt32:
			return fmt.Errorf("must be at most %d", math.MaxInt32)
		}
		*to = number
		return nil
	})
}

// OptionalInt is Int, from 0 up, for a setting whose default is not 0.
func OptionalInt(to **int, name, usage string) Flag {
	var number int
	flag := Int(&number, name, usage, 0)
	parse := flag.set
	flag.set = func(values []string) error {
		*to = &number
		return parse(values)
	}
	return flag
}

// Default says in the help what happens without the flag.
func (f Flag) Default(text string) Flag {
	f.fallback = text
	return f
}

// Short adds a one-letter name.
func (f Flag) Short(letter string) Flag {
	f.short = letter
	return f
}

// CommandLineOnly takes the flag's variable away. It is for a flag that chooses
// what a tool prints or checks.
func (f Flag) CommandLineOnly() Flag {
	f.noVariable = true
	return f
}

func (f Flag) early() Flag {
	f.isEarly = true
	return f
}

func (f Flag) variable() string {
	return "LLMS_" + strings.ToUpper(strings.ReplaceAll(f.name, "-", "_"))
}

// fromVariable returns the values in the flag's variable. An empty one is not set.
func (f Flag) fromVariable() []string {
	value := os.Getenv(f.variable())
	switch {
	case f.noVariable || value == "":
		return nil
	case f.repeated:
		return strings.FieldsFunc(value, func(r rune) bool { return r == '\n' || r == '\r' })
	default:
		return []string{value}
	}
}

// apply sets the early flags, or the others. The variables go first, so that a
// flag also wins over the variable of its opposite, as --js over LLMS_NO_JS.
func (e *Env) apply(flags []Flag, given map[string][]string, early bool) error {
	for _, commandLine := range []bool{false, true} {
		for _, flag := range flags {
			values, source := given[flag.name], "--"+flag.name
			if flag.isEarly != early || (len(values) > 0) != commandLine {
				continue
			}
			if !commandLine {
				values, source = flag.fromVariable(), source+" ("+flag.variable()+")"
			}
			if err := e.applyOne(flag, source, values); err != nil {
				return err
			}
		}
	}
	return nil
}

func (e *Env) applyOne(flag Flag, source string, values []string) error {
	if len(values) == 0 {
		return nil
	}
	if err := flag.set(values); err != nil {
		if flag.secret {
			return Usage("%s %w", source, err)
		}
		return Usage("%s %w, not %q", source, err, values[len(values)-1])
	}
	if e.set == nil {
		e.set = map[string]bool{}
	}
	e.set[flag.name] = true
	return nil
}
