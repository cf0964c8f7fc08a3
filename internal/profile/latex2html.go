package profile

func init() {
	register(&Profile{
		Name:  "latex2html",
		Signs: Signs{Generator: []string{"latex2html"}, Comments: []string{"Converted with LaTeX2HTML"}},
		Markup: Markup{
			Remove:   {"div.navigation", "body > address"},
			Contents: {"ul.ChildLinks", "ul.TofC"},
		},
	})
}
