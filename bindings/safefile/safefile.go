// Package safefile writes files so that, whatever happens meanwhile, a path holds all of the new or all of the old.
//
// The data goes to a hidden draft in the same folder, which is synced and then renamed. A draft that a killed process
// left behind is removed by a write to that folder an hour or more later.
//
// Deprecated: It serves the runner command, and keeps working. A host writes a save with bindings.WriteSaveFile, and any
// other file by its own means.
package safefile

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/lyrebird/lyrebird/bindings/internal/inuse"
)

// rename is a variable so that tests can have it refuse, as Windows does.
var rename = inuse.Rename

// Check returns an error if a path is not fit to be replaced: if its folder is missing, it is a folder, it is read-only,
// or it holds something that does not begin with magic. Kind is what the error calls a file that does, such as "save".
// An empty file, a pipe and a device pass. It changes nothing.
func Check(path, magic, kind string) error {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		if _, err := os.Stat(filepath.Dir(path)); err != nil {
			return errors.New("its folder does not exist; create it first")
		}
		return nil
	case err != nil:
		return err
	case info.IsDir():
		return errors.New("it is a folder; name a file in it")
	case !info.Mode().IsRegular():
		return nil
	}
	// Opening it to write respects a file that was made read-only, which a rename would not.
	file, err := inuse.Retry(func() (*os.File, error) { return os.OpenFile(path, os.O_RDWR, 0) })
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // nothing was written
	start, err := io.ReadAll(io.LimitReader(file, int64(len(magic))))
	if err == nil && len(start) > 0 && string(start) != magic {
		err = fmt.Errorf("that would overwrite a file that is not a %s; choose another name, or remove it", kind)
	}
	return err
}

// Replace writes a file, which need not exist, keeping its mode and any symbolic link to it. After an error the old file
// is as it was. A pipe or a device is written to directly. It does not call [Check].
func Replace(path string, data []byte) error {
	old, err := os.Stat(path)
	if err == nil && !old.Mode().IsRegular() {
		return os.WriteFile(path, data, 0)
	}
	path = followLinks(path)
	return throughDraft(filepath.Dir(path), data, old, func(draft string) error { return rename(draft, path) })
}

// Add writes a new file under the first name that [Claim] finds free, and returns that name. The file is empty
// for a moment, and then whole.
func Add(path string, data []byte) (free string, err error) {
	err = throughDraft(filepath.Dir(path), data, nil, func(draft string) error {
		claimed, err := Claim(path)
		if err != nil {
			return err
		}
		if err := rename(draft, claimed); err != nil {
			_ = os.Remove(claimed) // the first error is the one to tell
			return err
		}
		free = claimed
		return nil
	})
	return free, err
}

// Claim creates, as an empty file, the first of name.ext, name-2.ext and so on that does not exist, and returns its
// path. No two callers get the same one, even in different processes.
func Claim(path string) (string, error) {
	extension := filepath.Ext(path)
	stem := strings.TrimSuffix(path, extension)
	candidate := path
	for n := 2; ; n++ {
		f, err := createNew(candidate)
		if err == nil {
			return candidate, f.Close()
		}
		if !errors.Is(err, fs.ErrExist) {
			return "", err
		}
		candidate = fmt.Sprint(stem, "-", n, extension)
	}
}

// createNew fails with [fs.ErrExist] if the path is taken.
func createNew(path string) (*os.File, error) {
	return os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
}

// throughDraft writes and syncs a draft in a folder, with the mode of the old file if there is one, and then
// calls place to rename it. The draft is removed if any of that fails.
func throughDraft(folder string, data []byte, old fs.FileInfo, place func(draft string) error) error {
	removeAbandonedDrafts(folder)
	draft, err := createNew(filepath.Join(folder, draftPrefix+rand.Text()))
	if err != nil {
		return err
	}
	if old != nil {
		_ = draft.Chmod(old.Mode().Perm()) // not every file system has modes
	}
	_, err = draft.Write(data)
	err = cmp.Or(err, draft.Sync(), draft.Close())
	if err == nil {
		err = place(draft.Name())
	}
	if err != nil {
		_ = os.Remove(draft.Name()) // the first error is the one to tell
		return err
	}
	syncFolder(folder)
	return nil
}

// syncFolder makes a rename survive a power cut. Not every system can, so it ignores errors.
func syncFolder(folder string) {
	opened, err := os.Open(folder)
	if err != nil {
		return
	}
	_ = opened.Sync()
	_ = opened.Close()
}

// followLinks returns where a path leads, whether or not anything is there yet.
func followLinks(path string) string {
	const most = 40
	for range most {
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if folder, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil && !filepath.IsAbs(target) {
			target = filepath.Join(folder, target)
		}
		path = target
	}
	return path
}

const draftPrefix = ".lyrebird-saving-"

// removeAbandonedDrafts clears away what killed processes left.
func removeAbandonedDrafts(folder string) {
	entries, _ := os.ReadDir(folder) // at worst they stay
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), draftPrefix) {
			continue
		}
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > time.Hour {
			_ = os.Remove(filepath.Join(folder, entry.Name()))
		}
	}
}
