package profile

// GTK-Doc, which writes DocBook.
func init() {
	register(&Profile{
		Name:  "gtk-doc",
		Base:  "docbook",
		Signs: Signs{Generator: []string{"gtk-doc"}, Elements: []string{"table.navigation#top"}},
		Markup: Markup{
			Remove: {
				"table.navigation", "body > .footer", ".gallery_image", ".listing_lines", ".refsect1 > hr",
			},
			Signature:           {"tr:haschild(td.function_name)"},
			SignatureLink:       {"td.function_name > a"},
			InlineCode:          {".parameter_name > p", ".struct_member_name > p", ".enum_member_name > p"},
			CodeBlock.With("c"): {".refsect2 > h3 + pre.programlisting"},
			Layout: {
				".refnamediv > table", "table.listing_frame", "table:has(td.function_name, td.parameter_name)",
			},
			Type: {"td.parameter_description"},
		},
		Definitions: []Definition{
			{At: ".refsect2 > h3", Name: `^(?:enum |struct |union )?(\w+)(?: ?\(\))?$`},
			{At: ".refsect2 > h3", Name: `^The “([\w-]+)” (?:property|signal)$`, Joiner: ":"},
			{At: "td.enum_member_name", Name: firstWord},
		},
	})
}
