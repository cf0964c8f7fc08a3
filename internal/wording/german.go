package wording

func init() {
	register("de", language{
		ContentsTitle: {"Inhalt", "Inhaltsverzeichnis"},
		Notice: {
			"Veröffentlicht am…", "Veröffentlicht von…", "Geschrieben von…", "Zuletzt aktualisiert…", "inkl. MwSt…",
		},
		Greeting:     {"Willkommen…", "Herzlich …", "Hallo…"},
		Abbreviation: {"bzw.", "ca.", "ggf.", "vgl.", "inkl.", "zzgl.", "evtl.", "bspw.", "sog.", "Nr.", "Mio."},
		EtCetera:     {"usw."},
		BeforeOrdinal: {
			"am", "im", "vom", "zum", "zur", "beim", "der", "die", "das", "dem", "den", "des", "ab", "bis", "seit",
		},
		FrontPageTitle: {"Startseite"},
		SearchPath:     {"suche"},
		LegalPath: {
			"impressum", "datenschutz", "datenschutzerklärung", "datenschutzerklaerung", "datenschutzerklarung",
			"agb", "nutzungsbedingungen", "widerrufsrecht", "widerrufsbelehrung",
		},
		ListingPath:    {"schlagwort", "archiv", "kategorie"},
		PaginationPath: {"seite"},
		FormPath:       {"warenkorb", "kasse", "mein-konto"},
		ReleaseNotes: {
			"Versionshinweise", "Änderungsprotokoll", "Versionsgeschichte", "Neuerungen", "Was ist neu …",
		},
		StopWord: {
			"der", "die", "das", "den", "dem", "des", "ein", "eine", "einen", "einem", "einer", "und", "oder",
			"von", "zu", "in", "im", "an", "auf", "für", "mit", "aus", "bei", "ist", "sind", "wird", "werden",
			"kann", "ich", "man", "wie", "was", "wo", "warum", "es", "sich",
		},
	})
}
