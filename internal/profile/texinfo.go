package profile

func init() {
	register(&Profile{
		Name: "texinfo",
		Signs: Signs{
			Generator: []string{"makeinfo", "texi2any", "texi2html"},
			Path:      `[\w-]*_002[0-9a-f][\w-]*$|Concept-Index$`, // it writes a hyphen in a node's name as _002d
			Comments:  []string{"GNU Texinfo"},
			Elements:  []string{"dl.def > dt > span.category", "a.copiable-anchor", "a.copiable-link"},
		},
		Markup: Markup{
			Remove: {"a.copiable-anchor", "a.copiable-link", `dt > span.category:matchesOwn(^\W*$)`},
			Signature: {
				"dl.def > dt", "dt.deffn", "dt.deftypefn", "dt.defvr", "dt.deftypevr", "dt.deftp",
				`dt[id^="index-"]:haschild(strong)`,
			},
			Badge:        {"dt > span.category", "dt > span.category-def"}, // "Function:"
			Section:      {"div.section", "div.subsection", "div.subsubsection", "div.chapter", "div.appendix"},
			Menu:         {".nav-panel", "div.header"},
			Contents:     {"table.menu"},
			OutboundLink: {`link[title="(dir)"]`, `a[title="(dir)"]`}, // to the shelf of all manuals
		},
		Definitions: []Definition{
			{At: `dt[id^="index-"]`, Within: "strong", Name: wholeText},
			{At: `dt[id^="index-"]:not(:has(strong))`}, // in a table of options or variables
		},
		NoFrontTitles: []string{"Top"},
	})
}
