package pagescan

import (
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/llmspipe/llmspipe/pkg/internal/httpclient"
)

// AcceptHTML is the Accept header for a page. Every stage uses the same one, so
// that they share entries in the cache.
const AcceptHTML = "text/html,application/xhtml+xml;q=0.9,*/*;q=0.5"

// IsHTML reports whether a media type is HTML.
func IsHTML(mediaType string) bool {
	mediaType, _, _ = strings.Cut(mediaType, ";")
	return mediaType == "text/html" || mediaType == "application/xhtml+xml"
}

// IsMarkdown reports whether a media type is Markdown.
func IsMarkdown(mediaType string) bool {
	mediaType, _, _ = strings.Cut(mediaType, ";")
	return mediaType == "text/markdown" || mediaType == "text/x-markdown"
}

// MediaType returns what an answer holds. Where the server does not know, the
// name of a Markdown or HTML file decides, and else the bytes.
func MediaType(response *httpclient.Response) string {
	declared := response.MediaType()
	vague := declared == "" || declared == "text/plain" || declared == "application/octet-stream"
	if vague && slices.Contains([]string{".md", ".markdown", ".mdx"}, extension(response.URL)) {
		return "text/markdown"
	}
	if declared == "" && strings.HasSuffix(extension(response.URL), "html") {
		return "text/html" // XHTML would be sniffed as XML
	}
	if declared == "" {
		declared, _, _ = strings.Cut(http.DetectContentType(response.Body), ";")
	}
	return declared
}

// assets are the endings of files that are not worth a request. Those that are
// also the names of things that pages are about, such as .js in /node.js, are not here.
var assets = strings.Fields(`
	.png .jpg .jpeg .gif .webp .avif .svg .ico .bmp .tif .tiff .heic .psd .eps
	.zip .tar .gz .tgz .bz2 .xz .zst .7z .rar .jar .war .whl .egg .gem .deb .rpm .dmg .pkg .msi .exe .apk .iso .bin .wasm
	.pdf .epub .mobi .ps .doc .docx .xls .xlsx .ppt .pptx .odt .ods .odp .rtf .csv .tsv .ipynb
	.mp3 .mp4 .m4a .m4v .mov .avi .mkv .webm .ogg .ogv .wav .flac
	.woff .woff2 .ttf .otf .eot .css .xml .rss .atom .ics .txt .asc .sig .sha256 .inv .patch`)

// IsAsset reports whether a link's ending shows that it is no page.
func IsAsset(u *url.URL) bool { return slices.Contains(assets, extension(u)) }

func extension(u *url.URL) string { return strings.ToLower(path.Ext(u.Path)) }
