package httpclient

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"
)

const (
	acceptEncoding = "gzip, deflate, br, zstd"
	maxCodings     = 3        // on top of each other
	maxZstdWindow  = 64 << 20 // bounds the decoder's memory
)

// noCodings are what servers put in Content-Encoding for a body that is sent as it is.
var noCodings = []string{"", "identity", "none", "utf-8", "utf8", "binary", "aws-chunked"}

// decode undoes the codings that the header names, and takes them out of it. It
// returns at most limit bytes and one more.
func decode(body []byte, header http.Header, limit int64) ([]byte, error) {
	var codings []string
	for name := range strings.SplitSeq(strings.Join(header.Values("Content-Encoding"), ","), ",") {
		if name = strings.ToLower(strings.TrimSpace(name)); !slices.Contains(noCodings, name) {
			codings = append(codings, name)
		}
	}
	header.Del("Content-Encoding")
	if len(codings) > maxCodings {
		return nil, fmt.Errorf("%w: it is compressed %d times over", ErrBadBody, len(codings))
	}
	for _, coding := range slices.Backward(codings) {
		if len(body) == 0 {
			break
		}
		var err error
		if body, err = decompress(body, coding, limit+1); int64(len(body)) > limit {
			break
		} else if err != nil {
			return nil, fmt.Errorf("%w: Content-Encoding %.40q: %s", ErrBadBody, coding, err.Error())
		}
	}
	return body, nil
}

func decompress(body []byte, coding string, limit int64) ([]byte, error) {
	from := bytes.NewReader(body)
	readAll := func(decoder io.Reader) ([]byte, error) { return io.ReadAll(io.LimitReader(decoder, limit)) }
	switch coding {
	case "gzip", "x-gzip":
		return Gunzip(body, limit)
	case "br":
		return readAll(brotli.NewReader(from))
	case "deflate":
		if decoder, err := zlib.NewReader(from); err == nil {
			return readAll(decoder)
		}
		return readAll(flate.NewReader(bytes.NewReader(body))) // some servers leave out zlib's header
	case "zstd":
		decoder, err := zstd.NewReader(from, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxZstdWindow))
		if err != nil {
			return nil, err
		}
		defer decoder.Close()
		return readAll(decoder)
	}
	return nil, errors.New("no such coding is known")
}

// IsGzip reports whether data starts as a gzip stream does.
func IsGzip(data []byte) bool { return bytes.HasPrefix(data, []byte("\x1f\x8b")) }

// Gunzip returns at most limit bytes, and with an error those that it could read. Like a
// browser, it forgives what follows the stream, such as the comment that a page cache appends.
func Gunzip(data []byte, limit int64) ([]byte, error) {
	var plain bytes.Buffer
	var member gzip.Reader
	from := bytes.NewReader(data)
	for {
		if err := member.Reset(from); err != nil {
			return plain.Bytes(), err
		}
		member.Multistream(false)
		_, err := plain.ReadFrom(io.LimitReader(&member, limit-int64(plain.Len())))
		if err != nil || int64(plain.Len()) == limit || !IsGzip(data[len(data)-from.Len():]) {
			return plain.Bytes(), err
		}
	}
}
