package profile

func init() {
	register(&Profile{
		Name:  "man2html",
		Signs: Signs{Elements: []string{`a[name="lbAB"] + h2`}},
		Markup: Markup{
			Remove:    {`a[href="#index"]`, `a:matchesOwn(^Return to Main Contents$)`, `a[name="index"] + h2`, `a[name="index"] + h2 + dl`},
			Signature: {`dt:matches(^\s*--?\w)`},
		},
	})
}
