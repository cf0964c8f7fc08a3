package prose

import (
	"slices"
	"strings"
	"testing"
)

const (
	here  = "https://kiln.test/firing.html"
	three = "\n\n## Bisque\n\nGo slowly at first.\n\n## Glaze\n\nGo faster now.\n\n## Raku\n\nMind your hands."
)

// leadOf takes the page's first line for its title.
func leadOf(page string, subject Subject) Line {
	title, _, _ := strings.Cut(page, "\n")
	subject.URL, subject.Title, subject.Subheadings = here, strings.TrimPrefix(title, "# "), Subheadings(Blocks(page))
	return Lead(page, subject)
}

func TestTheBestEvidenceGivesTheLine(t *testing.T) {
	const subject, topics = "Firing turns clay into ceramic.", "Bisque, Glaze, Raku"
	for name, c := range map[string]struct {
		page string
		want Line
	}{
		"starts with the subject": {"# Firing\n\n" + subject + three, Line{subject, OnSubject}},
		"names it later on": {
			"# Firing\n\nNo step of the craft matters more than the firing." + three,
			Line{"No step of the craft matters more than the firing.", OnSubject},
		},
		"a later sentence defines it": {"# Firing\n\nPotters are patient people. " + subject, Line{subject, OnSubject}},
		"the page describes itself": {
			"# Firing\n\nPotters are patient people.\n\nThis chapter covers heat and timing." + three,
			Line{"This chapter covers heat and timing.", OnSubject},
		},
		"but needs the sentence before": {
			"# Firing\n\nPotters have many tools. This chapter reviews these tools." + three, Line{topics, Topics},
		},
		"off the subject, with subheadings": {"# Firing\n\nPotters are patient people." + three, Line{topics, Topics}},
		"off the subject, without": {
			"# Firing\n\nPotters are patient people.", Line{"Potters are patient people.", FirstSentence},
		},
		"only the title again": {"# Firing guide\n\nThe firing guide pages." + three, Line{topics, Topics}},
		"a title with no subject": {
			"# Overview\n\nPotters are patient people." + three, Line{"Potters are patient people.", OnSubject},
		},
		"under an introduction's heading": {"# Firing\n\n## Overview\n\n" + subject + three, Line{subject, OnSubject}},
		"under another heading":           {"# Firing" + three, Line{topics, Topics}},
		"a link to another part": {
			"# Firing\n\nFiring starts where [Lesson 2](https://kiln.test/2.html) ended." + three, Line{topics, Topics},
		},
		"a link to a standard": {
			"# Firing\n\nFiring follows [ISO 900](https://iso.test/900) closely." + three,
			Line{"Firing follows ISO 900 closely.", OnSubject},
		},
		"a question":     {"# Help\n\nAre you new to pots? Or to crafts in general?", Line{}},
		"a continuation": {"# Firing\n\nHowever, firing may crack thick walls." + three, Line{topics, Topics}},
		"a copyright": {
			"# Firing\n\nThis text is Copyright © 2020 by its authors.\n\n" + subject, Line{subject, OnSubject},
		},
		"authors": {"# Firing\n\nAda Byron, Mary Somerville and Charles Babbage.", Line{}},
		"a key":   {"# Undo\n\nCtrl + Shift + Z", Line{}},
		"a glossary": {
			"# Glossary\n\n- **Bisque**\n\n  Clay that was fired once.\n\n- **Cone**\n\n  It bends.\n\n" +
				"- **Slip**\n\n  Wet clay.",
			Line{"Bisque, Cone, Slip", Topics},
		},
		"German": {
			"# Brennöfen\n\nGeduld ist eine Tugend. Ein Brennofen oder zwei Brennöfen genügen dem Töpfer.\n\n" +
				"Dieses Kapitel erklärt Aufbau und Pflege.",
			Line{"Dieses Kapitel erklärt Aufbau und Pflege.", OnSubject},
		},
		"a language with no file": {
			"# Обжиг\n\nГончары очень терпеливые люди. Обжигом глину превращают в керамику.",
			Line{"Обжигом глину превращают в керамику.", OnSubject},
		},
		"a script with no spaces": {
			"# 焼成\n\n陶芸家はとても辛抱強い人です。焼成は粘土を陶器に変えます。",
			Line{"焼成は粘土を陶器に変えます。", OnSubject},
		},
	} {
		if got := leadOf(c.page, Subject{}); got != c.want {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestADefinitionsFirstSentenceIsItsSummary(t *testing.T) {
	for _, page := range []string{
		"# Kiln\n\n```\nclass Kiln\n```\n\nHeats pots. A Kiln is never shared by two threads." + three,
		"# Kiln\n\n- `class Kiln(size)`\n\n  Heats pots.\n\n  - **Parameters:**",
	} {
		if got := leadOf(page, Subject{IsDefinition: true}); got != (Line{"Heats pots.", Purpose}) {
			t.Errorf("%q: got %v", page, got)
		}
	}
}

func TestAPageOfDefinitionsListsThem(t *testing.T) {
	subject := Subject{HasDefinitions: true, Symbols: []string{"kiln.heat", "kiln.cool", "Kiln::open"}}
	got := leadOf("# Functions\n\n```\nheat(pot)\n```\n\nThis function heats one pot evenly.", subject)
	if got != (Line{"heat, cool, open", Topics}) {
		t.Errorf("got %v", got)
	}
}

func TestWhatManyPagesSayGivesWay(t *testing.T) {
	subject := Subject{IsCommon: func(line string) bool { return line == "Raku" || strings.Contains(line, "fixes") }}
	got := leadOf("# Kiln 2\n\nKiln 2 fixes several bugs."+three+"\n\n## Salt", subject)
	if got != (Line{"Bisque, Glaze, Salt", Topics}) {
		t.Errorf("got %v", got)
	}
}

func TestRemarks(t *testing.T) {
	page := "- [A](a) — how to fire pots\n- [B](b): how to glaze them. And more.\n- [C](c)\n\n  How to cool them.\n\n" +
		"- [D](d) is no remark at all\n- [E](e) - short\n- [F](f) - not a wanted page\n\nText.\n\n" +
		"| Class | Use |\n| --- | --- |\n| [G](g \"title\") | Holds the shelves up. |\n"
	want := []Remark{
		{"a", "how to fire pots"}, {"b", "how to glaze them."}, {"c", "How to cool them."}, {"g", "Holds the shelves up."},
	}
	if got := Remarks(page, func(url string) bool { return url != "f" }); !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestASentenceUnderATemplatesFirstHeadingBeatsAListOfOptions(t *testing.T) {
	const sentence = "Dieses Filter erzeugt einen großen Stern im Bild."
	const page = "# Supernova\n\n## Wirkungsweise\n\n" + sentence +
		"\n\n## Eigenschaften\n\n- **Radius**\n\n- **Strahlen**\n\n- **Farbton**\n\n- **Mitte**\n"
	isCommon := func(line string) bool { return line == "Wirkungsweise" || line == "Eigenschaften" }
	if got := Lead(page, Subject{Title: "Supernova", IsCommon: isCommon}); got.Text != sentence {
		t.Errorf("got %q", got.Text)
	}
}

func TestATestimonialIsNoLead(t *testing.T) {
	const page = "# Kiln\n\n\"Kiln has proved invaluable to us, and we would not fire without it.\"\n\n" +
		"Kiln plans the firing of pottery."
	if got := Lead(page, Subject{Title: "Kiln"}); got.Text != "Kiln plans the firing of pottery." {
		t.Errorf("got %q", got.Text)
	}
}
