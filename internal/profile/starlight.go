package profile

func init() {
	register(&Profile{
		Name:   "starlight",
		Signs:  Signs{Generator: []string{"starlight"}, Elements: []string{".sl-markdown-content"}},
		Markup: Markup{Callout: {".starlight-aside"}, Hidden: {".sl-hidden"}},
	})
}
