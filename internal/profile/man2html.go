package profile

func init() {
	register(&Profile{
		Name:  "man2html",
		Signs: Signs{Elements: []string{`a[name="lbAB"] + h2`}},
		Markup: Markup{
			Remove: {`a[href="#index"]`, `a:matchesOwn(^Return to Main Contents$)`, "body > hr"},
			End:    {`a[name="index"]`}, // the contents and the credit
		},
	})
}
