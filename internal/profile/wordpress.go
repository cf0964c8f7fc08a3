package profile

func init() {
	register(&Profile{
		Name: "wordpress",
		Signs: Signs{
			Generator: []string{"wordpress"},
			Assets:    []string{"/wp-content/", "/wp-includes/"},
			Classes:   []string{"wp-singular", "wp-site-blocks", "content-sidebar-wrap"},
		},
		Markup: Markup{
			Text: {".content-sidebar", ".content-sidebar-wrap", ".sidebar-content"}, // Genesis names its layouts so
		},
	})
}
