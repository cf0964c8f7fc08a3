package openapi

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"sync"

	"github.com/pb33f/libopenapi"
	"github.com/pb33f/libopenapi/datamodel"
)

// maxFiles is how many files a description may refer to.
const maxFiles = 5000

// versionKey matches the key that every description has, in JSON or at the top level of YAML.
var versionKey = regexp.MustCompile(`(?m)(?:^["']?|[{,]\s*")(?:openapi|swagger)["']?\s*:\s*["']?[23]\.\d`)

// IsDescription reports whether a text of JSON or YAML looks like one.
func IsDescription(text string) bool {
	return (strings.Contains(text, "openapi") || strings.Contains(text, "swagger")) && versionKey.MatchString(text)
}

// A Loader returns the text of a file that a $ref names, or says why that may not be read.
type Loader func(*url.URL) (string, error)

// Read reads the description that lies at an http or https address.
// Its error names the place in the description, where the library knows it.
func Read(text string, at *url.URL, load Loader) (api *API, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			api, err = nil, fmt.Errorf("the description cannot be read: %v", cause)
		}
	}()
	files := &references{load: load, size: len(text), folder: at.JoinPath("..").String(), detour: detourOn(at)}
	source := []byte(files.detour.apply(text))
	document, err := libopenapi.NewDocumentWithConfiguration(source, &datamodel.DocumentConfiguration{
		Logger: slog.New(slog.DiscardHandler), SpecFilePath: at.String(), BaseURL: at.JoinPath(".."),
		// Every file is "remote", so the library opens none itself.
		AllowRemoteReferences: true, RemoteURLHandler: files.get, AllowUnknownExtensionContentDetection: true,
		ExtractRefsSequentially: true, ExcludeExtensionRefs: true,
		SkipCircularReferenceCheck: true, SkipMetadataCollection: true, SkipJSONConversion: true,
	})
	if err != nil {
		return nil, err
	}
	switch version := document.GetVersion(); {
	case strings.HasPrefix(version, "2"):
		api, err = readV2(document)
	case strings.HasPrefix(version, "3"):
		api, err = readV3(document)
	default:
		err = fmt.Errorf("version %q is neither Swagger 2 nor OpenAPI 3", version)
	}
	if files.refused != nil || err != nil {
		return nil, errors.Join(files.refused, firstError(err))
	}
	if len(api.operations) == 0 {
		return nil, errors.New("the description has no operation under paths or webhooks")
	}
	api.size, api.detour = files.size, files.detour
	return api, nil
}

// firstError spares the reader the many errors that follow from one.
func firstError(err error) error {
	for {
		joined, isJoined := err.(interface{ Unwrap() []error })
		if !isJoined || len(joined.Unwrap()) == 0 {
			return err
		}
		err = joined.Unwrap()[0]
	}
}

// references answers the library's requests for other files.
type references struct {
	load   Loader
	detour detour
	folder string // of the description

	mu          sync.Mutex
	count, size int
	refused     error // the first
}

func (r *references) get(address string) (*http.Response, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.refused != nil {
		return nil, r.refused
	}
	if strings.TrimSuffix(address, "/") == strings.TrimSuffix(r.folder, "/") {
		return nil, fs.ErrNotExist // the library's last try for a name that is missing; its own error names the place
	}
	var text string
	target, err := url.Parse(r.detour.undo(address))
	if r.count++; r.count > maxFiles {
		err = fmt.Errorf("it refers to more than %d files", maxFiles)
	} else if err == nil {
		text, err = r.load(target)
	}
	if err != nil {
		r.refused = err
		return nil, err
	}
	r.size += len(text)
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(strings.NewReader(r.detour.apply(text)))}, nil
}

// A detour keeps the host of an absolute $ref, which the library would replace with the description's
// own. It is a folder on that host, beneath which the real address is spelled as a path.
type detour string

var absoluteRef = regexp.MustCompile(`(\$ref["']?\s*:\s*["']?)(https?):(?:\\?/){2}`)

func detourOn(at *url.URL) detour { return detour(at.Scheme + "://" + at.Host + "/.ref/") }

func (d detour) apply(text string) string {
	return absoluteRef.ReplaceAllString(text, "${1}"+strings.ReplaceAll(string(d), "$", "$$")+"${2}/")
}

func (d detour) undo(text string) string {
	text = strings.ReplaceAll(text, string(d)+"https/", "https://")
	return strings.ReplaceAll(text, string(d)+"http/", "http://")
}
