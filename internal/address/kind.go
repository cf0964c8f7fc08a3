package address

import (
	"net/url"
	"path"
	"slices"
	"strings"
)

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

// assets are the endings of files that are not worth a request. Those that are
// also the names of things that pages are about, such as .js in /node.js, are not here.
var assets = strings.Fields(`
	.png .jpg .jpeg .gif .webp .avif .svg .ico .bmp .tif .tiff .heic .psd .eps
	.zip .tar .gz .tgz .bz2 .xz .zst .7z .rar .jar .war .whl .egg .gem .deb .rpm .dmg .pkg .msi .exe .apk .iso .bin .wasm
	.pdf .epub .mobi .ps .doc .docx .xls .xlsx .ppt .pptx .odt .ods .odp .rtf .csv .tsv .ipynb
	.mp3 .mp4 .m4a .m4v .mov .avi .mkv .webm .ogg .ogv .wav .flac
	.woff .woff2 .ttf .otf .eot .css .xml .rss .atom .ics .txt .asc .sig .sha256 .inv .patch`)

// IsAsset reports whether a link's ending shows that it is no page.
func IsAsset(u *url.URL) bool { return slices.Contains(assets, Extension(u)) }

// Extension returns the ending of a file name, in lower case and with its dot.
func Extension(u *url.URL) string { return strings.ToLower(path.Ext(u.Path)) }
