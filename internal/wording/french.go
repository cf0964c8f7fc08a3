package wording

func init() {
	register("fr", language{
		ContentsTitle:  {"Sommaire"},
		Notice:         {"Publié le…", "Publié par…"},
		Greeting:       {"Bienvenue…"},
		Abbreviation:   {"Mme."},
		FrontPageTitle: {"Accueil"},
		SearchPath:     {"recherche"},
		LegalPath: {
			"mentions-légales", "mentions-legales", "cgu", "cgv", "politique-de-confidentialité",
			"politique-de-confidentialite",
		},
		ListingPath: {"categorie"},
		ReleaseNotes: {
			"Notes de version …", "Journal des modifications", "Nouveautés …",
		},
		StopWord: {
			"le", "la", "les", "l", "un", "une", "des", "du", "de", "d", "et", "ou", "à", "au", "aux", "en",
			"dans", "sur", "pour", "par", "avec", "est", "sont", "je", "on", "comment", "que", "qu", "qui", "quel",
			"quelle", "pourquoi", "ce", "se",
		},
	})
}
