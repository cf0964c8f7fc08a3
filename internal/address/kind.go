package address

import (
	"net/url"
	"path"
	"strings"
)

// A Kind is what sort of file an ending or a media type stands for.
type Kind int

// The kinds of file.
const (
	Unknown    Kind = iota // no ending, or one that may be part of a page's name, as in /node.js
	HTML                   // a page that is stored as it is sent
	ServerPage             // a page that the server computes, such as one in PHP
	Markdown
	Text
	List  // a sitemap, a feed or an inventory, plain or gzipped
	Data  // JSON or YAML; pages are also named after such files, as in /package.json
	Asset // an image, an archive, an office document or the like
)

var kindByEnding = invert(map[Kind]string{
	HTML:       ".html .htm .xhtml",
	ServerPage: ".shtml .php .asp .aspx .jsp",
	Markdown:   ".md .markdown .mdx",
	Text:       ".txt",
	List:       ".xml .gz .rss .atom .inv",
	Data:       ".json .yaml .yml",
	Asset: `.png .jpg .jpeg .gif .webp .avif .svg .ico .bmp .tif .tiff .heic .psd .eps
		.zip .tar .tgz .bz2 .xz .zst .7z .rar .jar .war .whl .egg .gem
		.deb .rpm .dmg .pkg .msi .exe .apk .iso .bin .wasm
		.pdf .epub .mobi .ps .doc .docx .xls .xlsx .ppt .pptx .odt .ods .odp .rtf .csv .tsv .ipynb
		.mp3 .mp4 .m4a .m4v .mov .avi .mkv .webm .ogg .ogv .wav .flac
		.woff .woff2 .ttf .otf .eot .css .ics .asc .sig .sha256 .patch`,
})

var kindByMediaType = invert(map[Kind]string{
	HTML:     "text/html application/xhtml+xml",
	Markdown: "text/markdown text/x-markdown",
	Text:     "text/plain",
})

func invert(table map[Kind]string) map[string]Kind {
	kinds := map[string]Kind{}
	for kind, names := range table {
		for name := range strings.FieldsSeq(names) {
			kinds[name] = kind
		}
	}
	return kinds
}

// KindOf returns the kind of a file's name or path, by its ending in either case.
func KindOf(name string) Kind { return kindByEnding[strings.ToLower(path.Ext(name))] }

// KindOfType returns the kind of a media type in lower case, which may have
// parameters. It is HTML, Markdown, Text or Unknown.
func KindOfType(mediaType string) Kind {
	mediaType, _, _ = strings.Cut(mediaType, ";")
	return kindByMediaType[mediaType]
}

// IsWebPage reports whether a server answers for such a file with HTML.
func (k Kind) IsWebPage() bool { return k == HTML || k == ServerPage }

// IsPage reports whether such a file is a page, in HTML or in Markdown.
func (k Kind) IsPage() bool { return k.IsWebPage() || k == Markdown }

// IsReadable reports whether extraction can read such a file: a page, or plain text.
func (k Kind) IsReadable() bool { return k.IsPage() || k == Text }

// IsData reports whether such a file is mostly read by programs. Every list of pages is one.
func (k Kind) IsData() bool { return k == Text || k == List || k == Data }

// IsHTML reports whether a media type is HTML.
func IsHTML(mediaType string) bool { return KindOfType(mediaType) == HTML }

// IsMarkdown reports whether a media type is Markdown.
func IsMarkdown(mediaType string) bool { return KindOfType(mediaType) == Markdown }

// IsAsset reports whether a link's ending shows that it is no page, and so not worth a request.
func IsAsset(u *url.URL) bool {
	kind := KindOf(u.Path)
	return kind == Asset || kind == List || kind == Text
}

// IndexFile is the file with which every static host answers for a folder.
const IndexFile = "index.html"

// TrimIndex turns the path of a folder's index file into that of the folder:
// a/index.html and a/index.htm become a/. Other paths stay as they are.
func TrimIndex(file string) string {
	if folder, name := path.Split(file); name == IndexFile || name == "index.htm" {
		return folder
	}
	return file
}

// TrimEnding drops the ending of a readable file: a.html, a.php, a.md and a.txt become a.
func TrimEnding(file string) string {
	if KindOf(file).IsReadable() {
		return strings.TrimSuffix(file, path.Ext(file))
	}
	return file
}

// Place is equal for /a, /a/, /a.html and /a/index.html, between which a site's
// menus and its sitemap often differ. It takes a path, or a URL with no query.
// The ending of Markdown stays, since a.md may lie beside a.html.
func Place(file string) string {
	if KindOf(file).IsWebPage() {
		file = TrimEnding(file)
	}
	if file == "index" {
		return ""
	}
	return strings.TrimSuffix(strings.TrimSuffix(file, "/index"), "/")
}

// PDFType is the media type of a PDF.
const PDFType = "application/pdf"

// IsPDF goes by a name's ending.
func IsPDF(name string) bool { return strings.EqualFold(path.Ext(name), ".pdf") }

// MentionsPDF is a quick test of whether a text can have a link to a PDF.
func MentionsPDF(text string) bool {
	// A search for a capital is many times quicker than one for a full stop.
	return strings.Contains(text, ".pdf") || strings.Contains(text, "PDF") && strings.Contains(text, ".PDF")
}
