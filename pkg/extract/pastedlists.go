package extract

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/llmspipe/llmspipe/internal/page"
)

// Word writes a list as paragraphs, and Google Docs as one flat list for each run of a level.

// A pastedItem is an item that knows its level, and is not yet in a list of that depth.
type pastedItem struct {
	node   *html.Node
	level  int
	tag    atom.Atom // of its list
	number string    // if it is known
}

// openLists are those that the next item may join, from the outside in.
type openLists []openList

type openList struct {
	list  *html.Node
	level int
}

// take puts n in a real list, if it is one of Word's items or one of Google Docs' lists.
func (open openLists) take(n *html.Node) openLists {
	items := docsItems(n)
	if item, ok := wordItem(n); ok {
		items = []pastedItem{item}
	}
	if items == nil {
		return open
	}
	if len(open) > 0 && page.Previous(n) != open[0].list {
		open = nil
	}
	place := page.Element(atom.Div)
	n.Parent.InsertBefore(place, n)
	page.Remove(n)
	for _, item := range items {
		open = open.add(item, place)
	}
	page.Remove(place)
	return open
}

// maxPastedLevels is how many levels both editors have.
const maxPastedLevels = 9

// add puts a new outermost list before place.
func (open openLists) add(item pastedItem, place *html.Node) openLists {
	level := min(item.level, maxPastedLevels)
	for len(open) > 1 && open[len(open)-1].level > level {
		open = open[:len(open)-1]
	}
	if last := len(open) - 1; last >= 0 && open[last].level >= level {
		open[last].level = level
		if open[last].list.DataAtom != item.tag || item.number == "1" {
			open = open[:last]
		}
	}
	if len(open) == 0 || open[len(open)-1].level < level {
		list := page.Element(item.tag)
		if item.number != "" {
			page.SetAttr(list, "start", item.number)
		}
		if len(open) == 0 {
			place.Parent.InsertBefore(list, place)
		} else {
			open[len(open)-1].list.LastChild.AppendChild(list)
		}
		open = append(open, openList{list, level})
	}
	page.Remove(item.node)
	open[len(open)-1].list.AppendChild(item.node)
	return open
}

// docsListClass starts a class such as lst-kix_a1b2-0, whose last number is the level.
const docsListClass = "lst-kix_"

func docsItems(list *html.Node) []pastedItem {
	_, class, found := strings.Cut(page.Attr(list, "class"), docsListClass)
	if !found || !isOneOf(list, atom.Ul, atom.Ol) {
		return nil
	}
	class, _, _ = strings.Cut(class, " ")
	level, _ := strconv.Atoi(class[strings.LastIndexByte(class, '-')+1:])
	var items []pastedItem
	number := page.Attr(list, "start")
	for li := range page.Children(list) {
		items = append(items, pastedItem{li, level, list.DataAtom, number})
		number = ""
	}
	return items
}

var (
	wordLevel  = regexp.MustCompile(`\blevel(\d)`)
	wordMarker = regexp.MustCompile(`^\s*([^\s\x{a0}]|\(?[\d.]{1,12}\)?|\(?\pL{1,5}[.)])\s*\x{a0}[\s\x{a0}]*`)
)

// wordItem makes an item of a paragraph that starts with Word's marker, and takes the marker away.
func wordItem(p *html.Node) (pastedItem, bool) {
	if p.DataAtom != atom.P {
		return pastedItem{}, false
	}
	css := styleOf(p)
	if !strings.Contains(css.value("mso-list"), "level") && !strings.HasPrefix(page.Attr(p, "class"), "MsoList") {
		return pastedItem{}, false
	}
	level := wordLevel.FindStringSubmatch(css.value("mso-list"))
	marker := cutWordMarker(p)
	if marker == "" && level == nil {
		return pastedItem{}, false
	}
	item := pastedItem{node: p, level: levelOfIndent(css.value("margin-left")), tag: atom.Ul}
	if level != nil {
		item.level, _ = strconv.Atoi(level[1])
	}
	number := strings.Trim(marker, "().")
	if _, err := strconv.Atoi(number); err == nil {
		item.tag, item.number = atom.Ol, number
	} else if utf8.RuneCountInString(marker) > 1 { // "a." or "1.2"; Word's hollow bullet is a bare "o"
		item.tag = atom.Ol
	}
	page.Rename(p, atom.Li)
	return item, true
}

// cutWordMarker removes and returns the bullet or number of an item. Word names
// its span; in filtered HTML, only the no-break spaces after it are left.
func cutWordMarker(p *html.Node) string {
	isMarker := func(e *html.Node) bool { return styleOf(e).value("mso-list") == "ignore" }
	if span := page.Find(p, isMarker); span != nil {
		page.Remove(span)
		return page.Text(span)
	}
	var start strings.Builder
	for n := range p.Descendants() {
		start.WriteString(textOf(n))
	}
	found := wordMarker.FindStringSubmatch(start.String())
	if found == nil {
		return ""
	}
	left := len(found[0])
	for n := range p.Descendants() {
		if n.Type == html.TextNode {
			cut := min(left, len(n.Data))
			n.Data, left = n.Data[cut:], left-cut
		}
	}
	return found[1]
}

// levelOfIndent goes by Word's default of half an inch for each level.
func levelOfIndent(margin string) int {
	for unit, perLevel := range map[string]float64{"in": 0.5, "pt": 36, "cm": 1.27, "px": 48} {
		if number, found := strings.CutSuffix(margin, unit); found {
			size, _ := strconv.ParseFloat(number, 64)
			return max(int(math.Round(size/perLevel)), 1)
		}
	}
	return 1
}
