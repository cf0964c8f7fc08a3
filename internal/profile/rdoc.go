package profile

func init() {
	register(&Profile{
		Name:  "rdoc",
		Signs: Signs{Assets: []string{"rdoc.css", "darkfish.js"}, Elements: []string{".method-click-advice"}},
		Markup: Markup{
			Content: {"main"},
			Remove: {
				".method-click-advice", ".method-source-code", ".method-controls", "#validator-badges",
				`span:haschild(a[href="#top"])`,
			},
			Text:              {".method-detail", ".method-description", "section.description"},
			Signature:         {".method-heading"},
			Badge:             {".attribute-access-type"},
			Heading.With("2"): {".documentation-section header > h3"},
		},
		Definitions: []Definition{
			{At: "h1.class, h1.module", IsSubject: true, Name: lastWord},
			{At: `div[id^="method-c-"]`, Within: ".method-name", Name: firstWord, Joiner: "."},
			{At: `div[id^="method-i-"]`, Within: ".method-name", Name: firstWord, Joiner: "#"},
			{At: `div[id^="attribute-i-"]`, Within: ".method-name", Name: firstWord, Joiner: "#"},
			{At: ".constants-list dt", Name: firstWord, Joiner: "::"},
		},
		Files: []File{
			{Path: `table_of_contents$`, Kind: IndexPage},
			{Path: `\w+_(?:md|rdoc|txt)$`, Section: "Guides"},
			{Path: `[A-Z]\w*$`, Section: "Classes"},
		},
		Tree: &Tree{Separator: "::"},
	})
}
