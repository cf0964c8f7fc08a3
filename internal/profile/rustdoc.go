package profile

func init() {
	register(&Profile{
		Name: "rustdoc",
		Signs: Signs{
			Generator: []string{"rustdoc"},
			Classes:   []string{"rustdoc"},
			Path:      `(?:\w+\.rs|(?:struct|trait|enum)\.\w+)$`,
		},
		Markup: Markup{
			Remove:    {".hideme", ".rightside", ".sub-heading"},
			Signature: {".code-header"},
			CodeBlock: {".example-wrap"},
		},
		Files:      []File{{Path: `\w+\.rs`, Kind: SideView}},
		NameSuffix: " - Rust",
	})
}
