package profile

func init() {
	register(&Profile{
		Name: "wordpress",
		Signs: Signs{
			Generator: []string{"wordpress"},
			Assets:    []string{"/wp-content/", "/wp-includes/"},
			Classes:   []string{"wp-singular", "wp-site-blocks"},
		},
	})
}
