package profile

func init() {
	const (
		rustItem   = `^(?:[A-Z][a-z]+ ){1,2}((?:\w+::)*(\w+))$` // Struct std::vec::Vec
		rustMember = `^(?:(?:ty)?method|variant|structfield|associated(?:type|constant))\.(\w+)(?:-\d+)?$`
	)
	register(&Profile{
		Name: "rustdoc",
		Signs: Signs{
			Generator: []string{"rustdoc"},
			Elements:  []string{".rustdoc", "section > h4.code-header"},
			Path:      `(?:\w+\.rs|(?:struct|trait|enum)\.\w+)$`,
		},
		Markup: Markup{
			Content: {"#main-content", "section#main"},
			Title:   {".main-heading > h1", "h1.fqn"},
			Remove: {
				".hideme", ".rightside", ".sub-heading", ".out-of-band", "a.srclink", "a.test-arrow", "#copy-path",
				".notable-traits", "a.tooltip", ".information", "a.doc-anchor", ".stab > .emoji",
				`.impl-items .docblock a[href*="#"]:matchesOwn(^Read more$)`,
			},
			Text:      {".docblock", ".item-info", ".rustdoc-breadcrumbs"},
			Signature: {".code-header", "span.structfield"},
			Version:   {"span.since"},
			Badge:     {"span.stab"},
			CodeBlock: {".example-wrap"},
			Tooltip:   {"a[title]"},
		},
		Definitions: []Definition{
			{At: ".main-heading > h1", IsSubject: true, Name: rustItem},
			{At: "h1.fqn", IsSubject: true, Name: rustItem},
			// What a type has by implementing a trait is defined on the trait's page.
			{At: "section[id]:not(.trait-impl)", InID: true, Name: rustMember, Joiner: "::"},
			{At: "div.method[id]:not(.trait-impl)", InID: true, Name: rustMember, Joiner: "::"},
			{At: ".small-section-header", InID: true, Name: rustMember, Joiner: "::"},
			{At: "span.section-header", InID: true, Name: rustMember, Joiner: "::"},
		},
		Files: []File{
			{Path: `\w+\.rs|^(?:help|settings)$`, Kind: SideView},
			{Path: `all$`, Kind: IndexPage},
			{Path: `primitive\.\w+$`, Section: "Primitive types"},
			{Path: `keyword\.\w+$`, Section: "Keywords"},
			{Path: `(?:macro|attr|derive)\.\w+$`, Section: "Macros"},
			{Path: `(?:struct|enum|union|type)\.\w+$`, Section: "Types"},
			{Path: `trait\.\w+$`, Section: "Traits"},
			{Path: `fn\.\w+$`, Section: "Functions"},
			{Path: `(?:constant|static)\.\w+$`, Section: "Constants"},
		},
		Tree:       &Tree{Separator: "::"},
		NameSuffix: " - Rust",
	})
}
