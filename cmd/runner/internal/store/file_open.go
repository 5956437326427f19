package store

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"
	"syscall"
	"time"

	"go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

// lockTime is how long a runner waits for another to let go of the file, as one that has just been killed will.
const lockTime = time.Second

// ErrInUse is why a file that another process has cannot be opened.
var ErrInUse = errors.New("another runner is using it; stop that, or give --profile-store another path, or a postgres:// URL to share")

func damaged(format string, args ...any) error {
	return fmt.Errorf("it is damaged (%s); restore a backup", fmt.Sprintf(format, args...))
}

// catchDamage runs code that reads a file. bbolt trusts what it finds there, so damage shows as a panic or a bad address.
func catchDamage(read func() error) (err error) {
	before := debug.SetPanicOnFault(true)
	defer func() {
		debug.SetPanicOnFault(before)
		if recover() != nil {
			err = damaged("a page cannot be read")
		}
	}()
	return read()
}

// createFile makes an empty store under another name first, so that a kill or a full disk leaves no part of one.
func createFile(path string) error {
	return throughDraft(path, func(draft *os.File) error {
		db, err := bbolt.Open(draft.Name(), 0, nil)
		if err != nil {
			return err
		}
		return cmp.Or(db.Update(makeBuckets), db.Close())
	}, placeIfFree)
}

func draftPrefix(path string) string { return "." + filepath.Base(path) + ".draft-" }

// removeDrafts deletes those that kills have left beside a path. Nobody else may be writing it.
func removeDrafts(path string) {
	folder := filepath.Dir(path)
	entries, _ := os.ReadDir(folder) // they do no harm but to take space
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), draftPrefix(path)) {
			_ = os.Remove(filepath.Join(folder, entry.Name()))
		}
	}
}

// placeIfFree gives a draft its name, unless another runner has just made that file.
func placeIfFree(draft, path string) error {
	err := os.Link(draft, path)
	if err == nil || errors.Is(err, fs.ErrExist) {
		return nil
	}
	return os.Rename(draft, path) // not every file system has links
}

// throughDraft has a hidden file of mode 0600 filled beside a path, syncs it, and has it put in place.
func throughDraft(path string, fill func(draft *os.File) error, place func(draft, path string) error) error {
	draft, err := os.CreateTemp(filepath.Dir(path), draftPrefix(path)+"*")
	if errors.Is(err, fs.ErrNotExist) {
		return errors.New("its folder does not exist; create it first")
	}
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	if err := cmp.Or(fill(draft), draft.Sync(), draft.Close()); err != nil {
		return err
	}
	if err := place(draft.Name(), path); err != nil {
		return err
	}
	folder, err := os.Open(filepath.Dir(path))
	if err != nil {
		return err
	}
	_ = folder.Sync() // not every system can
	return folder.Close()
}

// openFile locks a store for writing, once all of it has been found whole.
func openFile(path string) (*bbolt.DB, error) {
	if _, err := inspect(path); err != nil {
		return nil, err
	}
	db, err := openBolt(path, bbolt.Options{})
	if err != nil {
		return nil, err
	}
	if err := catchDamage(func() error { return db.View(checkPages) }); err != nil {
		_ = db.Close()
		return nil, err
	}
	return db, nil
}

// inspect reads all of a store, and counts its accounts. It cannot change the file, which may be another program's.
func inspect(path string) (count uint64, err error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return 0, err
	case !info.Mode().IsRegular():
		return 0, errors.New("it is a folder or a device; give the path of a file")
	case info.Size() == 0:
		return 0, errors.New("it is empty, as after a failed copy; restore a backup, or delete it to begin with no accounts")
	}
	db, err := openBolt(path, bbolt.Options{ReadOnly: true})
	if err != nil {
		return 0, err
	}
	defer db.Close()
	err = catchDamage(func() error {
		return db.View(func(tx *bbolt.Tx) error {
			// The file may have grown while another runner still had the lock.
			info, err := os.Stat(path)
			if err != nil {
				return err
			}
			if info.Size() < tx.Size() {
				return damaged("it is cut short, at %d of %d bytes", info.Size(), tx.Size())
			}
			if err := checkFormat(tx); err != nil {
				return err
			}
			count = accountsOf(tx).byID.Sequence()
			return accountsOf(tx).check()
		})
	})
	return count, err
}

func openBolt(path string, options bbolt.Options) (db *bbolt.DB, err error) {
	options.Timeout = lockTime
	options.OpenFile = func(name string, flag int, mode os.FileMode) (*os.File, error) {
		return os.OpenFile(name, flag&^os.O_CREATE, mode)
	}
	err = catchDamage(func() error {
		db, err = bbolt.Open(path, 0, &options)
		return err
	})
	_, isOfSystem := errors.AsType[syscall.Errno](err)
	switch {
	case errors.Is(err, bolterrors.ErrTimeout):
		return nil, ErrInUse
	case errors.Is(err, bolterrors.ErrInvalid):
		return nil, errOtherFile
	case err != nil && !isOfSystem && options.ReadOnly:
		return nil, damaged("%v", err)
	}
	return db, err
}

// checkPages finds damage that only a later write would show, such as a page that is both free and in use.
func checkPages(tx *bbolt.Tx) error {
	// bbolt's own check believes each page's length, and would take all memory over a wrong one.
	pages := int(tx.Size()) / tx.DB().Info().PageSize
	for id := 0; id < pages; id++ {
		page, err := tx.Page(id)
		if err != nil {
			return err
		}
		if page.Type != "free" && page.Type != "meta" {
			id += page.OverflowCount
		}
		if id >= pages {
			return damaged("page %d runs past the end", page.ID)
		}
	}
	var first error
	for err := range tx.Check(bbolt.WithKVStringer(unquoted{})) {
		first = cmp.Or(first, damaged("%.100v", err))
	}
	return first
}

// unquoted keeps bbolt's check from quoting a key, whose length may be what is damaged. It does that on a goroutine of
// its own, where catchDamage cannot reach.
type unquoted struct{}

func (unquoted) KeyToString([]byte) string   { return "" }
func (unquoted) ValueToString([]byte) string { return "" }
