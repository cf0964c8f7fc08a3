package profile

import (
	"regexp"

	"github.com/andybalholm/cascadia"
)

// A Definition says where a generator's pages define symbols, and how to read their names.
type Definition struct {
	At     string // selects the element that defines one
	Within string // selects the part of it that has the name; all of it if empty

	// Name is a regular expression whose first group is the name. It is matched against the text,
	// less any <type arguments>. If it is empty, the text must be code or a signature.
	Name string
	InID bool // Name is matched against the element's id

	// IsLabelled says that it counts only after an empty anchor whose id is the name.
	IsLabelled bool
	// IsSubject says that the whole page is about the symbol, as with a class.
	// The last group of Name is then what the names of its members start with.
	IsSubject bool
	// Joiner stands between that and the name of a member: "::". With none, the name stands alone.
	Joiner string
}

// termsAndHeadings are for a profile whose own Definitions add to the usual ones.
var termsAndHeadings = []Definition{{At: "dt"}, {At: "h2"}, {At: "h3"}, {At: "h4"}}

// Values of [Definition.Name] that many generators share.
const (
	wholeText = `^(.+)$`
	firstWord = `^([^\s(]+)`
	lastWord  = `(\S+)$`
	// cName is the name in a declaration of C or C++, with its scope: "const A::B &A::get(int) const".
	cName = `^[^(=]*?((?:\w+(?:::|\.))*(?:operator\b ?(?:\(\)|[^(]*[^( ])|~?\w+)) ?(?:$|[(=\[]|: )`
)

// A NameReader is a [Definition] that is ready for use.
type NameReader struct {
	Definition
	Part    cascadia.Selector // nil if Within is empty
	Pattern *regexp.Regexp    // nil if Name is empty
}

func newNameReader(definition Definition) *NameReader {
	r := &NameReader{Definition: definition}
	if definition.Within != "" {
		r.Part = cascadia.MustCompile(definition.Within)
	}
	if definition.Name != "" {
		r.Pattern = regexp.MustCompile(definition.Name)
	}
	return r
}
