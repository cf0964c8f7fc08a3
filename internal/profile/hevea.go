package profile

func init() {
	register(&Profile{
		Name:  "hevea",
		Signs: Signs{Generator: []string{"hevea"}},
		Markup: Markup{
			Title: {"h1.titlemain"},
			Remove: {
				`body > blockquote:last-of-type:has(a[href*="hevea.inria.fr"])`,
				`body > a:haschild(img[src*="_motif."])`, // the arrows to other pages
			},
			Notes:  {"dl.thefootnotes"},
			Layout: {"table.title"},
		},
	})
}
