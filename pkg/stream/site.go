package stream

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/llmspipe/llmspipe/internal/plaintext"
)

// version is the edition of the stream format that this package reads and writes.
const version = 1

// Site is the content of a site record.
type Site struct {
	// URL is the site's root, base path included, with a final slash. It is
	// empty where a configuration renders alone and names no site.
	URL string `json:"url"`

	// Name, Summary and Details head the files. Before the group stage they
	// hold only what the user asked for.
	Name    string `json:"name,omitempty"`
	Summary string `json:"summary,omitempty"`
	Details string `json:"details,omitempty"`

	// Source stands for URL when pages are read: the root of a preview server,
	// or a folder as a file: URL. Either ends in a slash.
	Source  string   `json:"source,omitempty"`
	Aliases []string `json:"aliases,omitempty"` // origins that redirect to the site
	Public  bool     `json:"public,omitempty"`  // it answered from a public address
	Scope   Scope    `json:"scope,omitzero"`
	Home    Home     `json:"home,omitzero"`

	// Versions are the folders beneath URL that the site's versions.json lists.
	Versions []Version `json:"versions,omitempty"`

	// Curated says that the pages come from an llms.txt, and keep its order and its words.
	Curated bool `json:"curated,omitempty"`

	// Unbuilt says that the folder holds a generator's sources. Their only known addresses are those of their twins.
	Unbuilt bool `json:"unbuilt,omitempty"`

	Docsify Docsify `json:"docsify,omitzero"`

	// NoCrawl is set where no pages were asked for, so that having none is no failure.
	NoCrawl bool `json:"noCrawl,omitempty"`
}

// A Version is one of a site's documentation. Its name and each alias are folders.
type Version struct {
	Name    string   `json:"version"`
	Aliases []string `json:"aliases,omitempty"`
}

// Docsify says how the links in a docsify site's Markdown lead to its files. It is zero for other sites.
type Docsify struct {
	Base     string `json:"base,omitempty"`     // the folder of the files
	Relative bool   `json:"relative,omitempty"` // a link starts from its page, and not from Base
}

// Scope limits the pages of a site, those found by following links too.
type Scope struct {
	Include  []string `json:"include,omitempty"`
	Exclude  []string `json:"exclude,omitempty"`
	Hosts    []string `json:"hosts,omitempty"`    // on which listed pages may lie, besides the site
	MaxPages int      `json:"maxPages,omitempty"` // 0 is no limit
	Depth    *int     `json:"depth,omitempty"`    // of links to follow, if the user chose it

	// MaxWalk is how many pages a walk may find before it is refused. It is set where the user gave no page limit.
	MaxWalk int `json:"maxWalk,omitempty"`
}

// Home is what the head of the home page says, whether or not that page is listed.
type Home struct {
	URL         string `json:"url,omitempty"`
	Title       string `json:"title,omitempty"`
	SiteName    string `json:"siteName,omitempty"`
	Description string `json:"description,omitempty"`
	Lang        string `json:"lang,omitempty"`

	// Status is set only if the page failed: to its error status, or to that of an answer with no body.
	Status int `json:"status,omitempty"`
	// SetsCookies tells the fetch stage to ask for the page first. The cookies never enter the stream.
	SetsCookies bool `json:"setsCookies,omitempty"`
}

// Record returns the site record for s.
func (s Site) Record() Record {
	return fromObject(plaintext.JSON(struct {
		Type    Type `json:"type"`
		Version int  `json:"version"`
		Site
	}{TypeSite, version, s}))
}

// End returns the record that closes the stream of s.
func (s Site) End() Record {
	return Record{}.WithText(typeField, string(TypeEnd)).with(string(URL), plaintext.JSON(s.URL))
}

// Site decodes a site record. [Parse] has refused those that it cannot decode.
func (r Record) Site() Site {
	site, _ := r.decodeSite()
	return site
}

// WithHead sets a site record's name, summary and details, and keeps its other fields.
func (r Record) WithHead(name, summary, details string) Record {
	return r.WithText("name", name).WithText("summary", summary).WithText("details", details)
}

func (r Record) decodeSite() (Site, error) {
	var site struct {
		Version float64 `json:"version"`
		Site
	}
	err := json.Unmarshal(r.appendTo(nil), &site)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		err = fmt.Errorf("the site record's field %q cannot hold a JSON %s", wrong.Field, wrong.Value)
	}
	if site.Version > version {
		err = fmt.Errorf("the stream is version %v, and this release reads up to version %d", site.Version, version)
	}
	return site.Site, err
}
