package profile

func init() {
	register(&Profile{
		Name:  "odoc",
		Signs: Signs{Generator: []string{"odoc"}},
		Markup: Markup{
			Content:   {".odoc-preamble", ".odoc-content"},
			Remove:    {".comment-delim", ".odoc-toc"},
			Text:      {".at-tags", ".spec-doc", ".def-doc"},
			Signature: {".spec > code", "td.def > code", "li.def > code"},
			Layout:    {".spec > table"},
		},
		Definitions: []Definition{
			{At: ".odoc-preamble > h1", Within: "code", IsSubject: true, Name: wholeText},
			{At: "div.spec", InID: true, Name: `^(?:val|type|exception|method)-(\S+)$`, Joiner: "."},
		},
	})
}
