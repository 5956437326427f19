package loader

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/lyrebird/lyrebird/bindings/internal/archive"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
)

// isZip reports whether a path on disk is a zip.
func isZip(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && archive.IsZip(path)
}

// readZip takes a snapshot of a zip, which messages name as shown. One that is refused is a feature whose entry
// file cannot be read, so that it stops what needs it and nothing else.
func readZip(folder fs.FS, name, shown string, limits sandbox.Limits, previous *Source) *Source {
	stem := strings.TrimSuffix(name, path.Ext(name))
	s := &Source{Path: shown, Name: archive.Unversioned(stem), Files: map[string]*File{}}

	feature, err := unzip(folder, name)
	if err != nil {
		if failure, ok := errors.AsType[*fs.PathError](err); ok {
			err = failure.Err
		}
		s.Files[EntryFile] = &File{Path: shown, Err: fmt.Errorf("cannot load the zip: %w", err)}
		s.Name = cmp.Or(previous, s).Name
		return s.sharingWith(previous)
	}

	s.Name = cmp.Or(feature.Name, s.Name)
	for name, data := range feature.Files {
		s.Files[name] = s.NewFile(name, data, "", limits)
	}
	return s.sharingWith(previous)
}

func unzip(folder fs.FS, name string) (*archive.Feature, error) {
	file, err := folder.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return archive.Read(file, isWanted)
}

// isWanted reports whether an entry of a zip is loaded. Windows writes names in a code page, and a read-me with
// such a name is no reason to refuse a zip.
func isWanted(name string) bool {
	return Loadable(name) && (utf8.ValidString(name) || !isIncidental(name))
}

// amongNeighbours reports whether the roots start with a feature's folder and the folder around it.
func (r *Roots) amongNeighbours() bool {
	return len(r.Dirs) > 1 && filepath.Clean(r.Dirs[1]) == filepath.Join(r.Dirs[0], "..")
}

// withoutZipsOfFolders returns the catalog without the zips that have the ID of a folder. Those who work on a feature
// among its neighbours pack it there too.
func (c *Catalog) withoutZipsOfFolders() *Catalog {
	isZipOfFolder := func(s *Source) bool {
		return isZip(s.Path) && slices.ContainsFunc(c.sources, func(other *Source) bool {
			return c.idAt[other.Path] == c.idAt[s.Path] && !other.BuiltIn && !isZip(other.Path)
		})
	}
	sources := without(c.sources, isZipOfFolder)
	if len(sources) == len(c.sources) {
		return c
	}
	return c.Holding(sources)
}

// Pack returns the zip of a feature in a folder on disk, with its scripts and sheets as they were declared.
func (d *Declared) Pack() ([]byte, error) {
	root, err := os.OpenRoot(d.Source.Path)
	if err != nil {
		return nil, err
	}
	defer root.Close()

	var names []string
	walk(root.FS(), func(name string) { names = append(names, name) })

	feature := &archive.Feature{Name: d.ID, Files: map[string][]byte{}}
	bytesLeft := int64(archive.MostBytes)
	for _, name := range slices.DeleteFunc(names, isLitter) {
		if info, err := root.Stat(name); err == nil && info.Size() > bytesLeft {
			const format = "with %s it is over the limit of %d MB; move out what the game does not load"
			return nil, fmt.Errorf(format, d.Source.pathOf(name), archive.MostBytes>>20)
		}
		f := d.Source.Files[name]
		// The limit on a file's size is for those that a game loads.
		if f == nil || isAsset(name) || f.Err != nil && isIncidental(name) {
			f = readFile(root.FS(), name, d.Source.pathOf(name), sandbox.Limits{SourceBytes: -1})
		}
		if f.Err != nil {
			return nil, fmt.Errorf("%s: %w", f.Path, f.Err)
		}
		feature.Files[name] = f.Data
		bytesLeft -= int64(len(f.Data))
	}
	return archive.Write(feature)
}

// isLitter reports whether a file in a feature's folder was left by a tool, and is no part of the feature.
func isLitter(name string) bool {
	lower := strings.ToLower(path.Base(name))
	return archive.Hidden(name) || strings.HasSuffix(lower, "~") || lower == "thumbs.db" || lower == "desktop.ini" ||
		slices.Contains([]string{".zip", ".lyrec", ".lysave", ".swp", ".bak"}, filepath.Ext(lower))
}
