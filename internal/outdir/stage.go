package outdir

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"io"
	"os"
	"runtime"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// TempPrefix starts the name of the hidden folder of a build that is writing. Random letters follow.
const TempPrefix = ".llms-tmp-"

const randomLength = 26

// A transaction holds the new files until all are complete, and then the old ones until all are replaced.
// They are in a hidden folder. Where the system allows, a new file has no name until it
// is put in place, so that even a build which is killed while it writes leaves nothing.
type transaction struct {
	*Folder
	tempDir     string
	makeTempDir func() error
	tempCount   atomic.Int64
	unnamed     chan *os.File // those that must be closed; its capacity is how many may be open
}

// A change puts a temporary file in place. With no temp, it removes the file.
type change struct {
	name, temp string
	unnamed    *os.File // the temporary file, if it does not have its name yet
	existed    bool
	isNeedless bool // the file in place is right already
	size       int64
	sum        string
}

func (f *Folder) begin() *transaction {
	t := &transaction{Folder: f, tempDir: TempPrefix + rand.Text()[:randomLength]}
	t.makeTempDir = sync.OnceValue(func() error { return f.root.Mkdir(t.tempDir, 0o777) })
	t.unnamed = make(chan *os.File, mostUnnamed())
	return t
}

func (t *transaction) close() {
	_ = t.root.RemoveAll(t.tempDir) // else the next build removes it
	close(t.unnamed)
	for file := range t.unnamed {
		file.Close()
	}
}

// stageAll writes files under temporary names, and returns a change for each.
func (t *transaction) stageAll(ctx context.Context, files ...File) ([]change, error) {
	changes := make([]change, len(files))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0) + 1) // one may be waiting for the disk
	// The files at the root come last. They take longest, and so are begun first.
	for i, file := range slices.Backward(files) {
		old := t.stateOf(file.Name)
		changes[i] = change{name: file.Name, existed: !old.isAbsent}
		group.Go(func() error {
			if err := t.stage(ctx, file, old.sum, &changes[i]); err != nil {
				return failure("write", t.Path(file.Name), err)
			}
			return nil
		})
	}
	return changes, group.Wait()
}

// stage writes one file under a temporary name, and fills in its change. The file in place has oldSum.
func (t *transaction) stage(ctx context.Context, file File, oldSum string, c *change) error {
	writeTo := func(out io.Writer) (err error) {
		meter := &Meter{Context: ctx, To: out}
		c.sum, err = sumOf(func(hash io.Writer) error { return file.Write(io.MultiWriter(meter, hash)) })
		c.size, c.isNeedless = meter.Size, c.sum == oldSum
		return err
	}
	if file.AtRoot { // it may be too large for memory
		return t.writeTemp(c, func(out *os.File) error {
			if err := writeTo(out); err != nil || c.isNeedless {
				return err
			}
			if err := out.Sync(); !errors.Is(err, errors.ErrUnsupported) {
				return err
			}
			return nil
		})
	}
	var content bytes.Buffer // there may be thousands, most of them unchanged
	if err := writeTo(&content); err != nil || c.isNeedless {
		return err
	}
	return t.writeTemp(c, func(out *os.File) error {
		_, err := content.WriteTo(out)
		return err
	})
}

// writeTemp makes the temporary file of a change, with the mode of the file that it will replace.
func (t *transaction) writeTemp(c *change, write func(*os.File) error) (err error) {
	number := t.tempCount.Add(1)
	c.temp = t.tempDir + "/" + strconv.FormatInt(number, 10)
	if number <= int64(cap(t.unnamed)) {
		c.unnamed = createUnnamed(t.path)
	}
	out := c.unnamed
	if out != nil {
		t.unnamed <- out
	} else {
		if err := t.makeTempDir(); err != nil {
			return err
		}
		if out, err = t.root.Create(c.temp); err != nil {
			return err
		}
		defer func() { err = cmp.Or(err, out.Close()) }()
	}
	if c.existed {
		switch old, err := t.root.Lstat(c.name); {
		case err != nil:
			return err
		case old.Mode()&os.ModeSymlink != 0:
			return errors.New("it is a symbolic link")
		case !old.Mode().IsRegular():
			return errNotPlain
		default:
			_ = out.Chmod(old.Mode().Perm()) // some file systems have no modes
		}
	}
	return write(out)
}

// A Meter is a writer that counts bytes, and fails once its context ends.
type Meter struct {
	Context context.Context
	To      io.Writer
	Size    int64
}

func (w *Meter) Write(p []byte) (int, error) {
	if err := context.Cause(w.Context); err != nil {
		return 0, err
	}
	size, err := w.To.Write(p)
	w.Size += int64(size)
	return size, err
}
