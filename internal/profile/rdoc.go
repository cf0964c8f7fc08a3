package profile

func init() {
	register(&Profile{
		Name:   "rdoc",
		Signs:  Signs{Assets: []string{"rdoc.css", "darkfish.js"}, Classes: []string{"method-click-advice"}},
		Markup: Markup{Remove: {".method-click-advice"}},
	})
}
