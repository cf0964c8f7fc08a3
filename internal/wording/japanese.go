package wording

func init() {
	register("ja", language{
		ContentsTitle: {"目次"},
		Notice:        {"投稿日…", "公開日…", "更新日…", "最終更新…"},
		Greeting:      {"ようこそ…", "こんにちは…"},
		LegalPath:     {"tokushoho"},
		ReleaseNotes: {
			"リリースノート", "変更履歴", "更新履歴",
		},
	})
}
