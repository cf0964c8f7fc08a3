package outdir

import (
	"crypto/rand"
	"os"
	"regexp"
	"strconv"
	"sync"
	"sync/atomic"
)

var stagingName = regexp.MustCompile(`^\.llms-tmp-[A-Z2-7]{26,}$`)

// A staging holds the new files until all are complete, and then the old ones
// until all are replaced. They are in a hidden folder; where the system allows,
// they have no name until the last moment, so that even a kill leaves nothing.
type staging struct {
	*Folder
	dir     string
	makeDir func() error
	count   atomic.Int64
	spare   atomic.Int64 // how many more files may be unnamed

	mu      sync.Mutex
	unnamed map[string]*os.File // by the name that each will get
}

func (f *Folder) newStaging() *staging {
	s := &staging{Folder: f, dir: ".llms-tmp-" + rand.Text(), unnamed: map[string]*os.File{}}
	s.makeDir = sync.OnceValue(func() error { return f.root.Mkdir(s.dir, 0o777) })
	s.spare.Store(mostUnnamed())
	return s
}

func (s *staging) newName() string { return s.dir + "/" + strconv.FormatInt(s.count.Add(1), 36) }

// create makes a file with fill, which says whether it is wanted after all. It
// returns the name that a wanted file will have after nameAll.
func (s *staging) create(fill func(*os.File) (wanted bool, err error)) (name string, err error) {
	name = s.newName()
	var file *os.File
	if s.spare.Add(-1) >= 0 {
		file = createUnnamed(s.root)
	}
	named := file == nil
	if named {
		if err := s.makeDir(); err != nil {
			return "", err
		}
		if file, err = s.root.OpenFile(name, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o666); err != nil {
			return "", err
		}
	}
	if wanted, err := fill(file); err != nil || !wanted {
		file.Close()
		return "", err
	}
	if named {
		return name, file.Close()
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.unnamed[name] = file
	return name, nil
}

// nameAll gives every file its name in the hidden folder.
func (s *staging) nameAll() error {
	if err := s.makeDir(); err != nil {
		return err
	}
	for name, file := range s.unnamed {
		if err := giveName(file, s.Path(name)); err != nil {
			return err
		}
	}
	return nil
}

func (s *staging) discard() {
	_ = s.root.RemoveAll(s.dir) // else the next build sweeps it away
	for _, file := range s.unnamed {
		file.Close()
	}
}
