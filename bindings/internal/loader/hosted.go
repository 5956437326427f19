package loader

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"

	"github.com/lyrebird/lyrebird/bindings/internal/archive"
)

// HostedPrefix begins the path of a feature that is in one of the host's file systems.
const HostedPrefix = "(FS "

// readHosted reads the features that the host program gives.
func (scan *scanner) readHosted() error {
	for i, system := range scan.FS {
		if err := scan.readHostFS(i, system); err != nil {
			return err
		}
	}
	for _, id := range sortedKeys(scan.Native) {
		s := nativeSource(id, scan.NativeAssets[id])
		scan.sources = append(scan.sources, cmp.Or(scan.previous[s.Path], s))
	}
	if scan.BuiltIn != nil {
		scan.sources = append(scan.sources, scan.sourcesIn(scan.BuiltIn, "(built-in)", true)...)
	}
	return nil
}

// readHostFS reads one of [Roots.FS]. It refuses one whose features are a level too high or too low, as is easy to get
// with go:embed.
func (scan *scanner) readHostFS(i int, system fs.FS) error {
	if _, err := fs.ReadDir(system, "."); err != nil {
		return fmt.Errorf("cannot read the features in FS[%d]: %w", i, err)
	}
	found := scan.sourcesIn(system, fmt.Sprintf("%s%d)", HostedPrefix, i), false)

	deeper, _ := fs.Glob(system, "*/*/"+EntryFile) // the pattern is valid
	if len(found) == 0 && len(deeper) > 0 {
		return fmt.Errorf("FS[%d] has its features in a folder; give fs.Sub(FS, %q)", i, path.Dir(path.Dir(deeper[0])))
	}
	if _, err := fs.Stat(system, EntryFile); err == nil {
		return fmt.Errorf("FS[%d] is one feature; give the folder that holds it", i)
	}
	scan.sources = append(scan.sources, found...)
	return nil
}

// sourcesIn reads the folders and then the zips of a file system, which messages call by a label. Built-in ones never
// change, so they are read only once.
func (scan *scanner) sourcesIn(system fs.FS, label string, builtIn bool) (sources []*Source) {
	entryFiles, _ := fs.Glob(system, "*/"+EntryFile) // the pattern is valid
	for _, entryFile := range entryFiles {
		name := path.Dir(entryFile)
		s := &Source{Path: filepath.Join(label, name), Name: name, BuiltIn: builtIn}
		old := scan.previous[s.Path]
		if old != nil && builtIn {
			s = old
		} else if folder, err := fs.Sub(system, name); err == nil {
			s.readFiles(folder, scan.Limits, assetsIn(folder))
			s = s.sharingWith(old)
		}
		sources = append(sources, s)
	}

	entries, _ := fs.ReadDir(system, ".") // what cannot be listed has no features
	for _, entry := range entries {
		name := entry.Name()
		if entry.IsDir() || !archive.IsZip(name) || archive.Hidden(name) {
			continue
		}
		shown := filepath.Join(label, name)
		s := scan.previous[shown]
		if !builtIn {
			s = readZip(system, name, shown, scan.Limits, s)
		} else if s == nil {
			s = readZip(system, name, shown, scan.Limits, nil)
			s.BuiltIn = true
		}
		sources = append(sources, s)
	}
	return sources
}
