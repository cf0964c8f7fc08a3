package wording

func init() {
	register("pt", language{
		ContentsTitle: {"Índice"},
		LegalPath:     {"política-de-privacidade", "politica-de-privacidade"},
		ReleaseNotes: {
			"Notas de lançamento …", "Notas da versão …", "Novidades …",
		},
		StopWord: {
			"o", "a", "os", "as", "um", "uma", "de", "do", "da", "dos", "das", "e", "ou", "em", "no", "na", "com",
			"por", "para", "é", "são", "se", "que", "como", "qual", "onde", "posso", "eu",
		},
	})
}
