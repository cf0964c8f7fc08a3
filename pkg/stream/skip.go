package stream

// A Reason is the stable word that says why a URL was left out.
type Reason string

// The reasons that the stages give. A user's stage may give others.
const (
	ReasonRobots    Reason = "robots"     // robots.txt disallows it
	ReasonNoIndex   Reason = "noindex"    // the page asks not to be indexed
	ReasonHTTPError Reason = "http-error" // an error status, or redirects with no end
	ReasonNetwork   Reason = "network"    // no whole answer
	ReasonNotHTML   Reason = "not-html"   // neither HTML, Markdown nor plain text
	ReasonOffSite   Reason = "off-site"   // outside the site's origin, base path or folder
	ReasonExcluded  Reason = "excluded"   // by the include and exclude patterns
	ReasonDuplicate Reason = "duplicate"  // the same page as another
	ReasonMaxPages  Reason = "max-pages"  // past the page limit
	ReasonTooLarge  Reason = "too-large"  // past a limit on size or depth
	ReasonEmpty     Reason = "empty"      // no text
	ReasonInvalid   Reason = "invalid"    // not a usable URL, or a page that cannot be converted
	ReasonPrivate   Reason = "private"    // a public host pointed at a private address
	ReasonGenerated Reason = "generated"  // a search, print, 404 or A–Z page
	ReasonLocked    Reason = "locked"     // it asks for a password in place of its text
	ReasonLanguage  Reason = "language"   // a translation
	ReasonVersion   Reason = "version"    // another version of the same documentation
)

// A Cause says why a page that was asked for did not come. It is finer than the
// skip's [Reason], and absent where a page was left out by choice.
type Cause string

// The causes that the fetch stage gives.
const (
	CauseStatus       Cause = "status"        // an error status, which is in the Status field
	CauseNoAnswer     Cause = "no-answer"     // a timeout, a reset or the like
	CauseBadBody      Cause = "bad-body"      // only a part of the body, or one that cannot be decoded
	CauseEmptyBody    Cause = "empty-body"    // a status of success, and nothing else
	CauseRedirectLoop Cause = "redirect-loop" // redirects with no end
	CauseLogin        Cause = "login"         // a redirect to a login page
	CauseNoBrowser    Cause = "no-browser"    // it needs a browser, and none is installed or none starts
	CauseSoft404      Cause = "soft-404"      // the site's page for an address that does not exist, with status 200
)

// Skip turns a page into the record that says it was left out. The page's text
// is dropped; its other fields, a user's own among them, stay.
func (r Record) Skip(stage string, reason Reason, detail string) Record {
	return r.WithText(typeField, string(TypeSkip)).
		WithText(Body, "").WithText(Markdown, "").WithInt(Follow, 0).WithText(Within, "").WithBool(Probed, false).
		WithText(SkipStage, stage).WithText(SkipReason, string(reason)).WithText(SkipDetail, detail).
		Clone()
}

// Reason returns a skip record's reason.
func (r Record) Reason() Reason { return Reason(r.Text(SkipReason)) }

// Cause returns a skip record's cause, which may be "".
func (r Record) Cause() Cause { return Cause(r.Text(SkipCause)) }
