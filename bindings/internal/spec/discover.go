// Package spec runs specs: Lua tests, each in a fresh world. Start at [Runner].
//
// The spec library, in scripts/spec, gives a file describe, it and assert, and collects its blocks. This package
// walks those, starts a world for each test, and reports the results.
package spec

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/bindings/internal/archive"
	"github.com/lyrebird/lyrebird/bindings/internal/loader"
)

const suffix = "_spec.lua"

// Discover returns the spec files at or under some paths, sorted within each. A file that is named
// outright may have any name.
func Discover(paths []string) (files []string, err error) {
	var s search
	for _, path := range paths {
		err = errors.Join(err, s.visitNamed(path))
	}
	return s.files, err
}

// search is one walk for spec files.
type search struct {
	files []string
	// seen holds the files and folders so far, since links and overlapping paths can lead to one twice.
	seen []fs.FileInfo
}

// visitNamed visits a path that the user gave, which must exist.
func (s *search) visitNamed(path string) error {
	info, err := os.Stat(path)
	if err != nil {
		return fmt.Errorf("cannot read %s: %w", path, errors.Unwrap(err))
	}
	if !info.IsDir() && archive.IsZip(path) {
		return fmt.Errorf("%s is packed, and specs run only from folders; unpack it first", path)
	}
	return s.visit(path, info)
}

// visit adds a file, or the specs under a folder. It passes over hidden entries, testdata and broken links.
func (s *search) visit(path string, info fs.FileInfo) error {
	if slices.ContainsFunc(s.seen, func(other fs.FileInfo) bool { return os.SameFile(info, other) }) {
		return nil
	}
	s.seen = append(s.seen, info)
	if !info.IsDir() {
		s.files = append(s.files, filepath.Clean(path))
		return nil
	}

	entries, err := os.ReadDir(path)
	if err != nil {
		return fmt.Errorf("cannot read %s: %w", path, errors.Unwrap(err))
	}
	for _, entry := range entries {
		name := entry.Name()
		if strings.HasPrefix(name, ".") || name == "testdata" {
			continue
		}
		child := filepath.Join(path, name)
		childInfo, statErr := os.Stat(child)
		if statErr == nil && (childInfo.IsDir() || strings.HasSuffix(name, suffix)) {
			err = errors.Join(err, s.visit(child, childInfo))
		}
	}
	return err
}

// FeatureFolder returns the folder of the feature that a file is in, or "".
func FeatureFolder(file string) string {
	for dir := filepath.Dir(file); ; dir = filepath.Join(dir, "..") {
		if _, err := os.Stat(filepath.Join(dir, loader.EntryFile)); err == nil {
			return dir
		}
		if absolute, err := filepath.Abs(dir); err != nil || filepath.Dir(absolute) == absolute {
			return ""
		}
	}
}
