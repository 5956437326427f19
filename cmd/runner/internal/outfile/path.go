package outfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// Probe returns an error if nothing is at a path, and no file can be made there. It leaves nothing behind.
func Probe(path string) error {
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	path = destination(path)
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	return errors.Join(file.Close(), os.Remove(path))
}

// Same reports whether two paths name one file, which need not exist yet. An empty path names none.
func Same(a, b string) bool {
	if a == "" || b == "" {
		return false
	}
	first, _ := os.Stat(a) // SameFile takes nil
	second, _ := os.Stat(b)
	if first == nil && second == nil {
		return destination(a) == destination(b)
	}
	if filepath.Clean(a) == filepath.Clean(b) {
		return true
	}
	// Stdout and stderr often lead to one terminal, where neither replaces the other.
	return os.SameFile(first, second) && first.Mode().IsRegular()
}

// destination returns the absolute path, without links, at which a file that does not exist would be made.
func destination(path string) string {
	const mostLinks = 40
	for range mostLinks {
		folder := resolvedFolder(path)
		path = filepath.Join(folder, filepath.Base(path))
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		path = target
		if !filepath.IsAbs(target) {
			path = filepath.Join(folder, target)
		}
	}
	return path
}

// resolvedFolder returns the absolute folder of a path, with links followed as far as it exists.
func resolvedFolder(path string) string {
	folder, _ := filepath.Abs(filepath.Dir(path)) // without a working folder, the writing will fail and say so
	resolved, err := filepath.EvalSymlinks(folder)
	switch {
	case err == nil:
		return resolved
	case folder == filepath.Dir(folder) || folder == "":
		return folder
	}
	return filepath.Join(resolvedFolder(folder), filepath.Base(folder))
}
