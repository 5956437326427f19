package server

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/recordfile"
)

// checkRecordPath finds out now what would keep a recording from being written later. The path may be empty.
func checkRecordPath(path string) error {
	if path == "" {
		return nil
	}
	if _, err := recordfile.At(path); err != nil {
		return err
	}
	return checkFolder("record", path)
}

// checkSavePath finds out now what would keep a save from being written later.
func checkSavePath(path string) error {
	if err := bindings.CheckSaveFile(path); err != nil {
		return err
	}
	return checkFolder("save", path)
}

// checkFolder tries to make a file beside a path, unless that is a pipe or a device, which is written in place.
func checkFolder(verb, path string) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil
	}
	probe, err := os.CreateTemp(filepath.Dir(path), ".probe-*")
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("cannot %s to %s: its folder does not exist; create it first", verb, path)
	}
	if err != nil {
		return fmt.Errorf("cannot %s to %s: %w", verb, path, errors.Unwrap(err))
	}
	return errors.Join(probe.Close(), os.Remove(probe.Name()))
}
