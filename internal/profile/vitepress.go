package profile

// VitePress, and VuePress before it.
func init() {
	register(&Profile{
		Name:   "vitepress",
		Signs:  Signs{Generator: []string{"vitepress", "vuepress"}, Elements: []string{".vp-doc"}},
		Markup: Markup{Callout: {".custom-block"}},
	})
}
