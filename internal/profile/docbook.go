package profile

// DocBook's style sheets, and Publican, which is built on them.
func init() {
	register(&Profile{
		Name: "docbook",
		Signs: Signs{
			Generator: []string{"docbook", "publican"},
			Classes:   []string{"navheader", "refentry", "itemizedlist", "variablelist"},
			Path:      `bookindex$`,
		},
		Markup: Markup{
			Section: {
				".sect1", ".sect2", ".sect3", ".sect4", ".refsect1", ".refsect2", ".refsect3", ".refentry",
			},
			Menu:      {".navheader", ".navfooter"},
			TightList: {"ul.compact", "ol.compact", "dl.compact"},
		},
		Files: []File{{Path: `(?:bookindex|ix\d\d)$`, Kind: IndexPage}},
	})
}
