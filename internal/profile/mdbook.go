package profile

func init() {
	register(&Profile{
		Name:  "mdbook",
		Signs: Signs{Generator: []string{"mdbook"}, Comments: []string{"Book generated using mdBook"}},
		Markup: Markup{
			Remove:  {".boring"}, // lines of code that the reader is not shown
			Callout: {".blockquote-tag"},
		},
	})
}
