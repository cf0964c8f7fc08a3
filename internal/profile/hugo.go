package profile

// Hugo, with its themes Docsy, Book, PaperMod and Relearn.
// Hugo names itself on the home page alone, unless the theme asks it to.
func init() {
	register(&Profile{
		Name: "hugo",
		Signs: Signs{
			Generator: []string{"hugo"},
			Elements: []string{
				".td-navbar", ".td-content", ".book-menu", ".book-page", ".book-hint", "header.header .logo-switches",
			},
			Path: `_print`,
		},
		Markup: Markup{
			Content: {
				"main > .td-content", ".book-page > article",
				".post-single .post-description", ".post-single > .entry-cover", ".post-single > .post-content",
			},
			Title: {".post-single h1.post-title"},
			Remove: {
				// Docsy
				".td-page-meta__lastmod", ".td-byline", ".td-heading-self-link", ".td-content > .d-print-none",
				".td-content > .article-meta", ".td-content > .text-muted.border-top",
				".td-content > ul.list-unstyled.d-flex.justify-content-between",
				// Book and PaperMod
				".book-menu", ".book-header", ".book-footer", ".book-toc", ".book-page a.anchor", ".post-content a.anchor",
			},
			Callout: {".book-hint", ".notices"}, // Book; Relearn

			TopBar:       {"#main_navbar", "header.header ul#menu"},
			SiteMenu:     {"#td-section-nav", ".book-menu nav > ul"},
			NextLink:     {".paginav > a.next"},
			PreviousLink: {".paginav > a.prev"},
		},
		Files: []File{{Path: `_print`, Kind: PrintPage}}, // Docsy
	})

	// Hugo, with the shortcodes of the themes Docsy, Book and Relearn.
	const opens, closes = `\{\{[<%]\s*`, `\s*/?[>%]\}\}`
	hugo := Dialect{
		Name: "Hugo", Config: []string{"hugo.{toml,yaml,yml,json}", "config/_default/{hugo,config,params}.*"},
		Overrides: []string{"config/production/{hugo,config}.*", "config/{production,_default}/{cascade,languages}.*"},
		Ignored:   []string{"/archetypes/", "/layouts/", "/themes/"}, IncludeDirs: []string{"content"},
		RegexpKeys: []string{"ignorefiles"},
		Elements: map[Role]string{
			Admonition: "alert notice pageinfo", Panel: "tab expand", CodeTabs: "tabpane",
			Listing: "highlight mermaid", Partial: "readfile", Unseen: "toc children",
		},
		Spellings: []Spelling{
			{Mark: "ef ", Pattern: opens + `(?i:(?:rel)?ref) +(?:path=)?["\x60]?([^"\x60\n]+?)["\x60]?(?: +\w+=".*?")*` + closes,
				Becomes: "$1"},
			{Mark: "param ", Pattern: opens + `param +"?(?P<key>[\w.-]+)"?` + closes, InCode: true},
			{Mark: "*/", Pattern: `(\{\{[<%])/\*((?s:.*?))\*/([>%]\}\})`, Becomes: "$1$2$3", InCode: true},
		},
	}
	older := hugo // its configuration has a name that any program's may have
	older.Config, older.Content, older.Spellings = []string{"config.{toml,yaml}"}, "content", nil
	registerDialect(&hugo)
	registerDialect(&older)
}
