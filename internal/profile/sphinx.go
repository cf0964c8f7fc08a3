package profile

// Sphinx, and Docutils, on which it is built.
func init() {
	register(&Profile{
		Name: "sphinx",
		Signs: Signs{
			Generator: []string{"sphinx", "docutils"},
			Assets:    []string{"_static/documentation_options.js", "_static/doctools.js", "_static/pygments.css"},
			Classes:   []string{"sphinxsidebar", "toctree-wrapper", "toctree-l1", "docutils", "sig-object", "viewcode-link"},
			Path:      `(?:genindex|py-modindex)$|_modules`,
		},
		Markup: Markup{
			Remove: {
				".viewcode-link",
				".only-dark", // Furo and PyData: the second copy of an image
			},
			Signature:      {".sig", ".sig-object"},
			TabPanel:       {".sd-tab-content"},
			EquationNumber: {".eqno"},
			Backlink:       {".backrefs"},
			TightList:      {"ul.simple", "ol.simple", "dl.simple"},
			Sidebar:        {".sphinxsidebar"},
			ListCaption:    {"p.caption"},
		},
		Files: []File{
			{Path: `(?:genindex(?:-[^/]+)?|(?:\w+-)?modindex)$`, Kind: IndexPage},
			{Path: `_modules`, Kind: SideView},
		},
		// searchindex.js is left out, since it adds nothing to the inventory.
		PageLists: []PageList{{
			Path: "objects.inv", Exact: true,
			Holds: "Sphinx inventory of every page and cross-reference target, compressed with zlib",
		}},
		NoTitles: []string{"<no title>"},
	})
}
