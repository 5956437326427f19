// Package savefile writes the file of --save without losing a game that it holds.
package savefile

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/rogpeppe/go-internal/robustio"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/bindings/safefile"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/outfile"
	"github.com/lyrebird/lyrebird/runtime"
)

// KeepCopy copies the save at a path to the first free numbered name, before one of another game takes its place.
// It returns that name, or "" if nothing would be lost.
func KeepCopy(path string, next *runtime.Save) (kept string, err error) {
	if err := bindings.CheckSaveFile(path); err != nil {
		return "", err
	}
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return "", nil
	}
	replacement, err := next.MarshalBinary()
	if err != nil {
		return "", err
	}
	old, err := robustio.ReadFile(path)
	if err == nil && !bytes.Equal(old, replacement) {
		kept, err = safefile.Add(path, old)
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err // its path is that of a draft
	}
	if err != nil {
		return "", fmt.Errorf("cannot save to %s: %w; any earlier save there is whole, but could not be copied", path, err)
	}
	return kept, nil
}

// Notice tells where KeepCopy has put a save.
func Notice(path, kept string) string {
	return fmt.Sprintf("%s held another game, which is kept as %s; to go on with a saved game, give --load", path, kept)
}

// Resumes reports whether the file of --load is that of --save, and so holds an earlier moment of the same game.
func Resumes(load, save string) bool { return outfile.Same(load, save) }
