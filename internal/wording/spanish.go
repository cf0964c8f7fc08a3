package wording

func init() {
	register("es", language{
		ContentsTitle:  {"Índice"},
		Notice:         {"Publicado el…", "Publicado por…"},
		Greeting:       {"Bienvenid…"},
		Abbreviation:   {"Sra."},
		FrontPageTitle: {"Inicio"},
		SearchPath:     {"buscar"},
		LegalPath: {
			"aviso-legal", "política-de-privacidad", "politica-de-privacidad", "política-de-cookies",
			"politica-de-cookies",
		},
		ListingPath: {"categoria"},
	})
}
