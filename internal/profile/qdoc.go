package profile

// QDoc, which writes the manuals of Qt.
func init() {
	register(&Profile{
		Name:  "qdoc",
		Signs: Signs{Elements: []string{"#qtdocheader", "table.alignedsummary", "h3.fn[id]"}},
		Markup: Markup{
			Content: {".mainContent"},
			Title:   {"h1.title"},
			Remove: {
				".mainContent > .sidebar", `p > a[href="#details"]`, "p.naviNextPrevious", "body > .footer",
			},
			Signature: {
				"h3.fn", "h3.flags", "td.tblQmlFuncNode > p", "td.tblQmlPropNode > p",
				"tr:has(.memItemRight > b > a)",
			},
			SignatureLink: {".memItemRight > b > a"},
			Badge:         {"h3.fn > code.details", `h3.fn > code:containsOwn("[")`}, // [virtual]
			Layout:        {"table.alignedsummary", "table.qmlname"},
			Breadcrumbs:   {".navigationbar"},
		},
		Definitions: []Definition{
			{At: "h1.title", IsSubject: true, Name: `^(\S+) (?:Class|Struct|Namespace|QML Type)$`},
			{At: `h3.fn[id$="-prop"]`, Name: firstWord, Joiner: "::"},
			{At: `h3.fn:not([id$="-prop"])`, Name: cName},
			{At: "td.tblQmlPropNode", Within: ".name", Name: firstWord, Joiner: "."},
		},
		Files: []File{{Path: `[\w-]+-(?:members|obsolete)$`, Kind: SideView}},
	})
}
