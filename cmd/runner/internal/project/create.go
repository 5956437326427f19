// Package project writes a modder's files: a new project ([Init]), a new feature ([AddFeature]), and the types for an
// editor ([WriteTypes]). It never replaces a file that the modder wrote.
package project

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// files are contents by path within a folder, with forward slashes.
type files map[string][]byte

// readTree returns the files under a folder that is built into the program.
func readTree(builtIn fs.FS, dir string) (files, error) {
	tree := files{}
	err := fs.WalkDir(builtIn, dir, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(builtIn, name)
		tree[name[len(dir)+1:]] = data
		return err
	})
	return tree, err
}

// exists is true of a broken link too.
func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// create writes files that do not exist yet, and returns their paths. If it cannot write one, it removes all it made.
func create(dir string, tree files) (paths []string, err error) {
	var made creation
	for _, name := range slices.Sorted(maps.Keys(tree)) {
		path := filepath.Join(dir, filepath.FromSlash(name))
		if err := made.file(path, tree[name]); err != nil {
			made.undo()
			return nil, cannotWrite(path, err)
		}
		paths = append(paths, path)
	}
	return paths, nil
}

func cannotWrite(path string, err error) error {
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}

// creation lists the files and folders that were made, oldest first.
type creation []string

// folder makes a folder, and any above it that are missing.
func (c *creation) folder(path string) error {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return nil
	}
	if exists(path) {
		return fmt.Errorf("%s is not a folder; move it away, or choose another place", path)
	}
	if parent := filepath.Dir(path); parent != path {
		if err := c.folder(parent); err != nil {
			return err
		}
	}
	if err := os.Mkdir(path, 0o777); err != nil {
		return err
	}
	*c = append(*c, path)
	return nil
}

// file makes a file, and fails if one is there.
func (c *creation) file(path string, data []byte) error {
	if err := c.folder(filepath.Dir(path)); err != nil {
		return err
	}
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	*c = append(*c, path)
	_, writeErr := f.Write(data)
	closeErr := f.Close()
	return cmp.Or(writeErr, closeErr)
}

func (c *creation) undo() {
	for _, path := range slices.Backward(*c) {
		_ = os.Remove(path) // the error that led here is the one to tell
	}
}
