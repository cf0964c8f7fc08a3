package httpclient

import (
	"bytes"
	"compress/flate"
	"compress/gzip"
	"compress/zlib"
	"errors"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/zstd"

	"github.com/llmspipe/llmspipe/internal/sitetest"
	"github.com/llmspipe/llmspipe/pkg/web"
)

func compressed(coding, text string) string {
	var out bytes.Buffer
	var writer io.WriteCloser
	switch coding {
	case "gzip":
		writer = gzip.NewWriter(&out)
	case "br":
		writer = brotli.NewWriter(&out)
	case "zstd":
		writer, _ = zstd.NewWriter(&out)
	case "zlib":
		writer = zlib.NewWriter(&out)
	default:
		writer, _ = flate.NewWriter(&out, flate.BestSpeed)
	}
	_, _ = io.WriteString(writer, text)
	_ = writer.Close()
	return out.String()
}

func TestCodingsAreUndoneOrRefused(t *testing.T) {
	const text, limit = "the whole page", 1000
	bomb, zipped := strings.Repeat("x", 100*limit), compressed("gzip", text)
	for name, c := range map[string]struct {
		coding, body string
		want         error
	}{
		"gzip":          {"GZIP", zipped, nil},
		"bytes after":   {"gzip", zipped + "\n<!-- cached -->", nil},
		"two members":   {"gzip", compressed("gzip", text[:4]) + compressed("gzip", text[4:]), nil},
		"br":            {"br", compressed("br", text), nil},
		"zstd":          {"zstd", compressed("zstd", text), nil},
		"deflate":       {"deflate", compressed("zlib", text), nil},
		"bare deflate":  {"deflate", compressed("flate", text), nil},
		"two codings":   {"gzip, br", compressed("br", zipped), nil},
		"no coding":     {"UTF-8", text, nil},
		"unknown":       {"compress", text, ErrBadBody},
		"one left over": {"lz4, gzip", zipped, ErrBadBody},
		"cut gzip":      {"gzip", zipped[:len(zipped)-9], ErrBadBody},
		"cut br":        {"br", compressed("br", text)[:9], ErrBadBody},
		"cut zstd":      {"zstd", compressed("zstd", text)[:15], ErrBadBody},
		"br bomb":       {"br", compressed("br", bomb), ErrTooLarge},
		"zstd bomb":     {"zstd", compressed("zstd", bomb), ErrTooLarge},
	} {
		server := sitetest.Serve(t, sitetest.Routes{"/": sitetest.HTML(c.body, "Content-Encoding", c.coding)})
		response, err := New(web.Options{Retries: -1, MaxBody: limit}, nil).Do(t.Context(), Request{URL: at(server.URL)})
		if !errors.Is(err, c.want) ||
			err == nil && (string(response.Body) != text || response.Header["Content-Encoding"] != nil) {
			t.Errorf("%s: got %v, %v", name, response, err)
		}
	}
}

func TestAPartIsAnAnswerOnlyIfItWasAskedFor(t *testing.T) {
	server := sitetest.Serve(t, sitetest.Routes{"/": sitetest.Status(http.StatusPartialContent)})
	client, request := New(web.Options{Retries: -1}, nil), Request{URL: at(server.URL)}
	if _, err := client.Do(t.Context(), request); !errors.Is(err, ErrBadBody) {
		t.Errorf("got %v", err)
	}
	request.Header = http.Header{"Range": {"bytes=0-9"}}
	if _, err := client.Do(t.Context(), request); err != nil {
		t.Error(err)
	}
}
