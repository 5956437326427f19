package loader

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/runtime/def"
)

// Open reads the features. It fails only if a folder cannot be listed.
func Open(roots Roots) (*Catalog, error) {
	return (&Catalog{Roots: roots}).Rescan()
}

// Rescan reads the features again. It declares only those whose files have changed.
func (c *Catalog) Rescan() (*Catalog, error) {
	if c.carried {
		return c, nil
	}
	scan := &scanner{Roots: c.Roots, previous: map[string]*Source{}}
	for _, s := range c.sources {
		scan.previous[s.Path] = s
	}
	if err := scan.readDirs(); err != nil {
		return nil, err
	}
	if err := scan.readHosted(); err != nil {
		return nil, err
	}

	next := c.Holding(scan.sources)
	if c.amongNeighbours() {
		next = next.withoutZipsOfFolders()
	}
	next.strays = scan.strays
	return next, nil
}

// scanner collects the sources of some roots, in the order of precedence.
type scanner struct {
	Roots
	// previous holds the sources of the last scan, by path.
	previous map[string]*Source
	sources  []*Source
	strays   def.Faults
	// seen holds the folders that were read, so that one with two paths counts once.
	seen []fs.FileInfo
}

// readDirs reads the features on disk.
func (scan *scanner) readDirs() error {
	for i, dir := range scan.Dirs {
		folders, err := featureFolders(dir)
		if errors.Is(err, fs.ErrNotExist) && slices.Contains(scan.Optional, dir) {
			continue
		}
		if err != nil {
			return err
		}

		if !slices.Contains(folders, dir) {
			scan.strays = append(scan.strays, strayFiles(dir)...)
		}
		for _, folder := range folders {
			scan.readFeature(folder, i < scan.Foremost)
		}
	}
	return nil
}

// readFeature reads a folder or a zip on disk that should be a feature.
func (scan *scanner) readFeature(folder string, foremost bool) {
	s, err := ReadFolder(folder, scan.Limits, scan.previous[filepath.Clean(folder)])
	if err != nil {
		f := &def.Fault{Origin: def.Origin{File: folder}, Message: "cannot read the folder: " + err.Error()}
		scan.strays = append(scan.strays, f)
		return
	}
	info, _ := os.Stat(folder) // a folder that is gone is the same as no other
	if slices.ContainsFunc(scan.seen, func(other fs.FileInfo) bool { return os.SameFile(info, other) }) {
		return
	}
	if s.Files[EntryFile] == nil {
		if len(scriptsAndSheets(s)) > 0 {
			scan.strays = append(scan.strays, strayFolder(s))
		}
		return
	}

	// Other goroutines may be reading a source from an earlier scan. Only one that was just read can differ here.
	if s.foremost != foremost {
		s.foremost = foremost
	}
	scan.sources = append(scan.sources, s)
	scan.seen = append(scan.seen, info)
}

// featureFolders returns the folders and zips in a folder, or the folder itself if it is a feature.
func featureFolders(dir string) (folders []string, err error) {
	if isZip(dir) {
		return []string{dir}, nil
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, fmt.Errorf("cannot read the features in %s: %w; give a folder that holds features", dir, errors.Unwrap(err))
	}

	for _, entry := range entries {
		if entry.Name() == EntryFile {
			return []string{dir}, nil
		}
		folder := filepath.Join(dir, entry.Name())
		info, err := os.Stat(folder)
		if err == nil && (info.IsDir() || isZip(folder)) && !strings.HasPrefix(entry.Name(), ".") {
			folders = append(folders, folder)
		}
	}
	return folders, nil
}

// scriptsAndSheets returns, in order, the files that show a folder to be meant as a feature.
func scriptsAndSheets(s *Source) []string {
	return slices.DeleteFunc(sortedKeys(s.Files), isIncidental)
}

// strayFolder returns the warning for a folder of scripts that is no feature.
func strayFolder(s *Source) *def.Fault {
	hint := "give it a " + EntryFile
	names := scriptsAndSheets(s)
	for _, name := range names {
		if path.Base(name) == EntryFile {
			hint = fmt.Sprintf("move the files in %s up into it", s.pathOf(path.Dir(name)))
		} else if len(names) == 1 || name == "init.lua" || def.Suggest(name, []string{EntryFile}) != "" {
			hint = fmt.Sprintf("rename %s to %s", name, EntryFile)
		}
	}
	return &def.Fault{Origin: def.Origin{File: s.Path}, Message: "this folder is no feature", Hint: hint, Warning: true}
}

// strayFiles returns a warning for each script that lies directly in a folder of features.
func strayFiles(dir string) (faults def.Faults) {
	entries, _ := os.ReadDir(dir) // it was listed a moment ago
	for _, entry := range entries {
		name := entry.Name()
		stem := strings.TrimSuffix(name, ".lua")
		if !isGameScript(name) || entry.IsDir() || strings.HasPrefix(stem, ".") {
			continue
		}
		faults = append(faults, &def.Fault{
			Origin:  def.Origin{File: filepath.Join(dir, name)},
			Message: "this file is in no feature",
			Hint:    "move it to " + filepath.Join(dir, stem, EntryFile),
			Warning: true,
		})
	}
	return faults
}
