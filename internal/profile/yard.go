package profile

func init() {
	register(&Profile{
		Name:  "yard",
		Signs: Signs{Elements: []string{"a.full_list_link", "span.summary_signature"}},
		Markup: Markup{
			Content: {"#content"},
			Remove: {
				"table.source_code", "a.summary_toggle", "a.constants_summary_toggle", "a.inheritanceTree",
				"ul.fullTree", "#footer",
			},
			Text:                   {".docstring", "div.tags"},
			Label:                  {"p.tag_title"},
			Signature:              {"h3.signature", "p.signature", "span.summary_signature"},
			SignatureLink:          {".summary_signature > a"},
			Badge:                  {".signature .extras", ".signature .aliases", ".summary span.note"},
			InlineCode:             {".tags span.name"},
			CodeBlock.With("ruby"): {"pre.example"},
			GeneratedPage:          {"#listing", "#full_list"},
			Tooltip:                {".object_link > a"},
		},
		Definitions: []Definition{
			{At: "#content > h1", IsSubject: true, Name: `^(?:Class|Module|Exception): (\S+)`},
			{At: `h3[id$="-instance_method"]`, InID: true, Name: `^(.+)-instance_method$`, Joiner: "#"},
			{At: `h3[id$="-class_method"]`, InID: true, Name: `^(.+)-class_method$`, Joiner: "."},
			{At: `dt[id$="-constant"]`, InID: true, Name: `^(.+)-constant$`, Joiner: "::"},
		},
		Files: []File{
			{Path: `(?:class|method|file|tag)_list$`, Kind: IndexPage},
			{Path: `file\.[^/]+$`, Section: "Guides"},
			{Path: `[A-Z]\w*$|top-level-namespace$`, Section: "Classes"},
		},
		Tree: &Tree{Separator: "::"},
	})
}
