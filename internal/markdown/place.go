package markdown

import (
	"hash/fnv"
	"strconv"
	"strings"
)

// A Place names a line of a page's Markdown by what the line says, and not by its
// number, so that it is still found after a stage has edited other lines.
//
// It is a hash of the line without its indentation and the addresses of its
// links. The second line with the same hash has ".2" after it, and so on.
type Place string

// Lines is a page's Markdown, ready to give and to find places. Lines count from 0.
type Lines struct {
	Text  []string        // without their line feeds
	keys  []lineKey       // zero for a blank line
	byKey map[lineKey]int // made by the first call of Find
}

// A lineKey is a place as numbers. Few lines are ever asked for, so it is spelled only then.
type lineKey struct{ hash, count uint32 }

// SplitLines takes Markdown whose line ends are line feeds.
func SplitLines(markdown string) *Lines {
	text := strings.Split(markdown, "\n")
	l := &Lines{Text: text, keys: make([]lineKey, len(text))}
	counts := make(map[uint32]uint32, len(text))
	for number, line := range text {
		if line = strings.TrimSpace(line); line != "" {
			hash := hashLine(line)
			count := counts[hash] + 1
			counts[hash], l.keys[number] = count, lineKey{hash, count}
		}
	}
	return l
}

// PlaceOf returns the place of a line, or "" for one that is blank or out of range.
func (l *Lines) PlaceOf(line int) Place {
	if line < 0 || line >= len(l.keys) || l.keys[line].count == 0 {
		return ""
	}
	key := l.keys[line]
	name := strconv.FormatUint(uint64(key.hash), 36)
	if key.count > 1 {
		name += "." + strconv.Itoa(int(key.count))
	}
	return Place(name)
}

// Find returns the number of a place's line, unless that has been changed or removed.
func (l *Lines) Find(place Place) (line int, found bool) {
	if l.byKey == nil {
		l.byKey = make(map[lineKey]int, len(l.keys))
		for number, key := range l.keys {
			l.byKey[key] = number
		}
	}
	name, suffix, _ := strings.Cut(string(place), ".")
	hash, _ := strconv.ParseUint(name, 36, 32) // what is misspelled fails the comparison below
	count, _ := strconv.ParseUint(suffix, 10, 32)
	line, found = l.byKey[lineKey{uint32(hash), max(uint32(count), 1)}]
	return line, found && l.PlaceOf(line) == place
}

func hashLine(line string) uint32 {
	hash := fnv.New32a()
	for line != "" {
		before, after, _ := strings.Cut(line, "](")
		hash.Write([]byte(before))
		_, line, _ = strings.Cut(after, ")")
	}
	return hash.Sum32()
}
