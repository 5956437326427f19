package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
)

// Backup keeps a copy of a [File], which is itself a store. The file is locked, and a copy made by another program during
// a write could be torn. It belongs to one goroutine at a time.
type Backup struct {
	file *File
	path string
	// copied is the number of the last transaction that the copy has.
	copied int
}

// NewBackup makes the store if need be, and writes a first copy. It refuses a path that holds anything but an older copy.
func NewBackup(file *File, path string) (*Backup, error) {
	b := &Backup{file: file, path: path}
	inCopy, err := inspect(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, b.explain(err)
	}
	var inStore uint64
	err = file.view(func(a accounts) error {
		inStore = a.byID.Sequence()
		return nil
	})
	if err != nil {
		return nil, err
	}
	// No account is ever deleted, so this is a store that has been lost, and the copy is all that is left of it.
	if inCopy > inStore {
		const why = "it has more accounts than %s (%d, not %d); copy it there to restore it, or move it away"
		return nil, b.explain(fmt.Errorf(why, file.path, inCopy, inStore))
	}
	if err := file.Create(); err != nil {
		return nil, err
	}
	removeDrafts(path)
	return b, b.Update()
}

// Update replaces the copy, whole, if the store has changed.
func (b *Backup) Update() error {
	var copyErr error
	err := b.file.view(func(a accounts) error {
		tx := a.byID.Tx()
		if tx.ID() == b.copied {
			return nil
		}
		fill := func(draft *os.File) error {
			_, err := tx.WriteTo(draft)
			return err
		}
		copyErr = throughDraft(b.path, fill, os.Rename)
		if copyErr == nil {
			b.copied = tx.ID()
		}
		return nil
	})
	if copyErr != nil {
		return b.explain(copyErr)
	}
	return err
}

func (b *Backup) explain(err error) error {
	return fmt.Errorf("cannot keep a backup in %s: %w", b.path, withoutPath(err))
}
