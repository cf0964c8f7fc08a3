package profile

// A Dialect says how a generator's Markdown sources are laid out and spelt. Package mdsource reads them by it.
// Keys are those of the generator's configuration, with a dot between levels.
// They are in lower case, unless that is a script.
type Dialect struct {
	Name      string
	Config    []string // globs for its configuration file, from the top of a project
	Overrides []string // the same for files that overrule those, and do not show which generator it is
	Table     string   // the key beneath which all of that lies, if there is one
	IsMDX     bool     // its .md files are MDX too
	Index     string   // the name, with no ending, of a folder's own page, if that is not index

	NavKey  string   // the key that holds its sidebar, if the configuration is no script
	Menus   []string // else globs for the scripts or JSON files that hold sidebars
	MenuKey string   // the key that holds one in those; "" if the sidebars are what the file exports

	Content, ContentKey string   // the folder of its pages, if not the whole project, and the key that moves it
	Ignored             []string // what it does not publish from there, as in .gitignore
	Copies              []string // likewise, the copies that it keeps for releases, unless the user names one
	IgnoreKeys          []string // keys that hold more such lines
	ExcludeKeys         []string // keys that hold globs, which start from that folder
	IncludeKey          string   // the key that holds globs for the only files that it publishes
	RegexpKeys          []string // keys that hold regular expressions for the paths that it does not publish
	IncludeDirs         []string // folders, or keys that hold them, in which it looks for included files

	// Outside code, the elements and spellings of every dialect are read in every folder: they seldom mean
	// anything else, and a folder often comes without its configuration.
	Elements  map[Role]string // names of components, shortcodes and containers, in lower case
	Spellings []Spelling
}

// A Role is what an element does. One with no role gives its title and its children.
type Role int

// The roles of elements.
const (
	Admonition Role = iota + 1 // its type attribute says of which kind
	Panel                      // a tab, a step or a field, which has a label
	CodeTabs                   // its panels hold code
	Listing                    // it holds code, or names a file of code
	Partial                    // it names a file of Markdown
	Unseen                     // the reader sees nothing of it
	Computed                   // only the generator can work out its text
	ListItem                   // a file or a folder in a tree, which has a name
	Condition                  // its children are shown if its test holds
	Branch                     // it starts the part of a condition that is shown otherwise
)

// A Spelling is a piece of syntax that has no children. If Pattern has a group "file", it includes that file: the
// region or lines in "part", or those between "from" and "to". If it has a group "key", it stands for that
// value of the front matter or the configuration. Any other becomes the template Becomes.
type Spelling struct {
	Mark    string // text that every match holds, so that most pages need no search
	Pattern string // starts with a fixed character
	Becomes string

	AsCode    bool // the file is shown as code, in the language "lang" or that of its ending
	FromRoot  bool // its path starts from the project, and not from the page
	MayBeText bool // it is read only in its own generator's pages, and stays as it is if its key has no value
	InCode    bool // the generator reads it in code too
}

// Dialects holds every dialect. The order is that of the files' names.
var Dialects []*Dialect

func registerDialect(d *Dialect) { Dialects = append(Dialects, d) }
