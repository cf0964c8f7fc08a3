package wording

func init() {
	register("zh", language{
		ContentsTitle: {"目录"},
		ReleaseNotes: {
			"更新日志", "发行说明", "发布说明", "变更日志",
		},
	})
}
