package openapi

import (
	"errors"
	"fmt"
	"io"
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
	files := &references{load: load, size: len(text)}
	document, err := libopenapi.NewDocumentWithConfiguration([]byte(text), &datamodel.DocumentConfiguration{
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
	api.size = files.size
	return api, nil
}

// firstError spares the reader the many errors that follow from one.
func firstError(err error) error {
	for {
		joined, isJoined := err.(interface{ Unwrap() []error }) //nolint:errorlint // only the top level is a list
		if !isJoined || len(joined.Unwrap()) == 0 {
			return err
		}
		err = joined.Unwrap()[0]
	}
}

// references answers the library's requests for other files.
type references struct {
	load Loader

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
	var text string
	target, err := url.Parse(address)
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
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(strings.NewReader(text))}, nil
}
