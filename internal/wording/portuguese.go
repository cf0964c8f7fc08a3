package wording

func init() {
	register("pt", language{
		ContentsTitle: {"Índice"},
		LegalPath:     {"política-de-privacidade", "politica-de-privacidade"},
	})
}
