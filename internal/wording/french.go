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
	})
}
