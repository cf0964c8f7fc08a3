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
		ReleaseNotes: {
			"Notas de la versión …", "Registro de cambios", "Novedades …",
		},
		StopWord: {
			"el", "la", "los", "las", "un", "una", "de", "del", "y", "o", "a", "al", "en", "con", "por", "para",
			"es", "son", "se", "que", "qué", "cómo", "cuál", "dónde", "puedo", "mi", "su",
		},
	})
}
