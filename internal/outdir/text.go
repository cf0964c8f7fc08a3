package outdir

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"io/fs"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Read opens a file in place as we would have written it: less the byte order
// mark and the carriage returns that Git or an editor may have added.
func (f *Folder) Read(name string) (io.ReadCloser, error) {
	if f.root == nil {
		return nil, fs.ErrNotExist
	}
	if info, err := f.root.Stat(name); err == nil && !info.Mode().IsRegular() {
		return nil, failure("read", f.Path(name), errNotPlain)
	}
	file, err := f.root.Open(name)
	if err != nil {
		return nil, failure("read", f.Path(name), err)
	}
	return struct {
		io.Reader
		io.Closer
	}{withoutReturns{transform.NewReader(file, unicode.BOMOverride(transform.Nop))}, file}, nil
}

var errNotPlain = errors.New("it is not a plain file")

// withoutReturns drops every carriage return. Our files have none.
type withoutReturns struct{ io.Reader }

func (r withoutReturns) Read(p []byte) (int, error) {
	size, err := r.Reader.Read(p)
	if bytes.IndexByte(p[:size], '\r') >= 0 {
		size = copy(p, bytes.ReplaceAll(p[:size], []byte("\r"), nil))
	}
	return size, err
}

func sumOf(text io.Reader) (string, error) {
	return sumOfWriting(func(w io.Writer) error {
		_, err := io.CopyBuffer(w, text, make([]byte, 4096))
		return err
	})
}

func sumOfWriting(write func(io.Writer) error) (string, error) {
	hash := sha256.New()
	if err := write(hash); err != nil {
		return "", err
	}
	return hex.EncodeToString(hash.Sum(nil)), nil
}

// Holds reports whether the file in place has just this content.
func (f *Folder) Holds(file File) (bool, error) {
	old := f.stateOf(file.Name).sum
	if old == "" {
		return false, nil
	}
	sum, err := sumOfWriting(file.Write)
	return sum == old, err
}

// Adopt counts the file in place as ours if it has just this content, as after
// a copy of the folder that left the manifest out.
func (f *Folder) Adopt(file File) (bool, error) {
	same, err := f.Holds(file)
	if same {
		f.manifest.Files[file.Name] = f.stateOf(file.Name).sum
	}
	return same, err
}

// sameBytes compares a file in place with other. Any failure is a difference.
func (f *Folder) sameBytes(name string, other io.Reader) bool {
	file, err := f.root.Open(name)
	if err != nil {
		return false
	}
	defer file.Close()
	inPlace, err := sumOf(file)
	otherSum, otherErr := sumOf(other)
	return errors.Join(err, otherErr) == nil && inPlace == otherSum
}
