package stream

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/llmspipe/llmspipe/pkg/fault"
)

// maxLine leaves room for the largest default body with every byte escaped.
const maxLine = 256 << 20

var errLongLine = fmt.Errorf("the line is longer than %d MiB", maxLine>>20)

// Read returns the records of r, whose name is used in errors. It accepts blank
// lines, CRLF or CR, a byte order mark and a last line with no newline.
//
// A bad line ends the sequence with a [fault.Input] error that reads
// "name:LINE: cause". Half a record at the end of a stream that has a site
// record and no end is [fault.Incomplete].
func Read(r io.Reader, name string) Seq {
	return func(yield func(Record, error) bool) {
		const bufferSize = 256 << 10
		text := transform.NewReader(bufio.NewReaderSize(r, bufferSize), unicode.BOMOverride(transform.Nop))
		lines := lineReader{from: bufio.NewReaderSize(text, bufferSize)}
		var whole wholeness
		last := false
		for number := 1; !last; number++ {
			line, err := lines.next()
			last = errors.Is(err, io.EOF)
			if err != nil && !last {
				yield(Record{}, fault.New(fault.Input, "%s:%d: %w", name, number, err))
				return
			}
			// Files joined by cat have a byte order mark where each began.
			content := bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\uFEFF")))
			if len(content) == 0 {
				continue
			}
			record, err := Parse(string(content))
			malformed := errors.Is(err, errNotJSON) || errors.Is(err, errNotUTF8)
			switch {
			case malformed && last && whole.open:
				err = fault.New(fault.Incomplete, "%s:%d: the stream was cut in the middle of a record", name, number).
					WithHint(cutHint)
			case err != nil:
				err = fault.New(fault.Input, "%s:%d: %w", name, number, err)
			}
			whole.see(record)
			if !yield(record, err) || err != nil {
				return
			}
		}
	}
}

// A lineReader ends a line at LF, CRLF or CR.
type lineReader struct {
	from   *bufio.Reader
	buffer []byte
	rest   []byte // of the buffer, which ends at the first LF
	err    error  // what came with the buffer
}

// next returns a line that is valid until the next call. The last comes with [io.EOF].
func (r *lineReader) next() ([]byte, error) {
	if len(r.rest) == 0 {
		r.buffer, r.err = readLine(r.from, r.buffer[:0])
		r.rest = bytes.TrimSuffix(r.buffer, []byte("\n"))
	}
	line, rest, _ := bytes.Cut(r.rest, []byte("\r"))
	r.rest = rest
	if len(rest) > 0 {
		return line, nil
	}
	return line, r.err
}

func readLine(from *bufio.Reader, line []byte) ([]byte, error) {
	for {
		part, err := from.ReadSlice('\n')
		if len(line)+len(part) > maxLine {
			return nil, errLongLine
		}
		line = append(line, part...)
		if !errors.Is(err, bufio.ErrBufferFull) {
			return line, err
		}
	}
}

// Write sends each record to w as one line, as soon as it arrives. It returns
// the first error of the sequence or of w.
func Write(w io.Writer, records Seq) error {
	var line []byte
	for record, err := range records {
		if err != nil {
			return err
		}
		line = append(record.appendTo(line[:0]), '\n')
		if _, err := w.Write(line); err != nil {
			return err
		}
	}
	return nil
}
