package wording

func init() {
	register("zh", language{
		ContentsTitle: {"目录"},
	})
}
