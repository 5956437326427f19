package loader

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/bindings/internal/api"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// Roots says where features are installed.
type Roots struct {
	// Dirs are folders on disk, each holding features or being one, or are zips of one.
	Dirs []string
	// Optional are those of Dirs that need not exist.
	Optional []string
	// Foremost is how many of the first Dirs replace the features of the others, and do not clash with them.
	Foremost int
	// FS holds more features, which rank as those on disk do. Native holds built-in ones that are written in Go.
	FS     []fs.FS
	Native map[string]Native
	// BuiltIn holds features that one on disk with the same ID replaces.
	BuiltIn fs.FS
	Limits  sandbox.Limits
	// MaxEntities is that of each world.
	MaxEntities int
}

// Catalog is the installed features at one moment. It never changes, so worlds on any goroutine may share it.
type Catalog struct {
	Roots
	// carried is set if its features came from no folder, so that there is none to read again.
	carried bool
	sources []*Source
	// entries holds each feature as it declares itself without a world, by ID.
	entries map[string]*Declared
	// idAt holds the ID of each source, by its path. Several may claim one.
	idAt map[string]string
	// strays are the faults of folders that are no usable feature.
	strays def.Faults
}

// Open reads the features. It fails only if a folder cannot be listed.
func Open(roots Roots) (*Catalog, error) {
	return (&Catalog{Roots: roots}).Rescan()
}

// Rescan reads the features again. It declares only those whose files have changed.
func (c *Catalog) Rescan() (*Catalog, error) {
	if c.carried {
		return c, nil
	}
	previous := map[string]*Source{}
	for _, s := range c.sources {
		previous[s.Path] = s
	}
	var sources []*Source
	var strays def.Faults
	var seen []fs.FileInfo
	for i, dir := range c.Dirs {
		folders, err := featureFolders(dir)
		if errors.Is(err, fs.ErrNotExist) && slices.Contains(c.Optional, dir) {
			continue
		} else if err != nil {
			return nil, err
		}
		if !slices.Contains(folders, dir) {
			strays = append(strays, strayFiles(dir)...)
		}
		for _, folder := range folders {
			s, err := ReadFolder(folder, c.Limits, previous[filepath.Clean(folder)])
			info, _ := os.Stat(folder)
			switch {
			case err != nil:
				strays = append(strays, &def.Fault{Origin: def.Origin{File: folder}, Message: "cannot read the folder: " + err.Error()})
			case slices.ContainsFunc(seen, func(other fs.FileInfo) bool { return os.SameFile(info, other) }):
			case s.Files[EntryFile] != nil:
				if foremost := i < c.Foremost; s.foremost != foremost {
					s.foremost = foremost // only a source that was just read can differ
				}
				sources, seen = append(sources, s), append(seen, info)
			case len(scriptsAndSheets(s)) > 0:
				strays = append(strays, strayFolder(s))
			}
		}
	}
	hosted, err := c.hosted(previous)
	if err != nil {
		return nil, err
	}
	next := c.with(append(sources, hosted...))
	if c.amongNeighbours() {
		next = next.withoutPackedTwins()
	}
	next.strays = append(next.strays, strays...)
	return next, nil
}

func featureFolders(dir string) (folders []string, err error) {
	if isPacked(dir) {
		return []string{dir}, nil
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, fmt.Errorf("cannot read the features in %s: %w; give a folder that holds features", dir, errors.Unwrap(err))
	}
	for _, entry := range entries {
		folder := filepath.Join(dir, entry.Name())
		if entry.Name() == EntryFile {
			return []string{dir}, nil
		}
		if info, err := os.Stat(folder); err == nil && (info.IsDir() || isPacked(folder)) && !strings.HasPrefix(entry.Name(), ".") {
			folders = append(folders, folder)
		}
	}
	return folders, nil
}

// with returns the catalog of other sources. It keeps each declaration whose files are the same.
func (c *Catalog) with(sources []*Source) *Catalog {
	next := &Catalog{Roots: c.Roots, carried: c.carried, sources: sources}
	declared := map[string]*Declared{}
	for _, d := range c.entries {
		declared[d.Source.Path] = d
	}
	// A manifest may give a feature another ID than its folder's name. That changes the IDs of its
	// definitions and what others can require, so the features are declared until the IDs have settled.
	ids := map[string]string{}
	next.idAt = ids
	for _, s := range sources {
		if ids[s.Path] = s.Name; declared[s.Path] != nil {
			ids[s.Path] = declared[s.Path].ID
		}
	}
	const mostRounds = 4
	for round, settled := 1, false; !settled; round++ {
		next.entries, next.strays, settled = map[string]*Declared{}, nil, true
		var clashes [][2]*Source
		for _, s := range sources {
			if first := next.entries[ids[s.Path]]; first == nil {
				next.entries[ids[s.Path]] = &Declared{Source: s}
			} else if !s.BuiltIn && first.Source.foremost == s.foremost {
				clashes = append(clashes, [2]*Source{first.Source, s})
			}
		}
		for _, s := range sources {
			id, d := ids[s.Path], declared[s.Path]
			shadowed := next.entries[id].Source != s
			if shadowed && s.BuiltIn {
				continue
			}
			if d == nil || d.ID != id || shadowed || d.compare(next, s) != same {
				// It never runs again. Later catalogs keep it, and must not keep this one through it.
				d = next.declare(id, s, api.NewHost(nil))
				d.catalog = nil
			}
			if declared[s.Path] = d; !d.crashed && d.wantedID() != id && round < mostRounds {
				ids[s.Path], settled = d.wantedID(), false
			}
			if !shadowed {
				next.entries[id] = d.seenIn(s, c.Limits)
			}
		}
		for _, clash := range clashes {
			next.reportClash(ids[clash[1].Path], clash[0], clash[1])
		}
	}
	return next
}

func (c *Catalog) reportClash(id string, first, second *Source) {
	d := c.entries[id]
	d.clash = &def.Fault{
		Origin:  def.Origin{Feature: id, File: second.pathOf(EntryFile), Line: 1},
		Message: fmt.Sprintf("the feature %q is also in %s", id, first.Path), Hint: "remove or rename one of them",
	}
	Quote(d.clash, second.Files[EntryFile])
}

// IDs returns the IDs of the features, sorted.
func (c *Catalog) IDs() []string { return slices.Sorted(maps.Keys(c.entries)) }

// Feature returns a feature as it declares itself, or nil.
func (c *Catalog) Feature(id string) *Declared { return c.entries[id] }

// FeatureAt returns the feature in a folder on disk, or nil.
func (c *Catalog) FeatureAt(dir string) *Declared {
	wanted, err := os.Stat(dir)
	for _, d := range c.entries {
		if info, _ := os.Stat(d.Source.Path); err == nil && !d.Source.BuiltIn && os.SameFile(info, wanted) {
			return d
		}
	}
	return nil
}

// installed returns what selection needs to know of each feature.
func (c *Catalog) installed() []*def.Feature {
	var features []*def.Feature
	for _, id := range c.IDs() {
		features = append(features, c.entries[id].feature)
	}
	return features
}

// find returns the feature and file that messages name by a path.
func (c *Catalog) find(shown string) (feature string, f *File) {
	for id, d := range c.entries {
		if file := d.Source.fileAt(shown); file != nil {
			return id, file
		}
	}
	return "", nil
}

// Annotate adds to a fault the text of its line, and blames the feature whose file that is.
func (c *Catalog) Annotate(f *def.Fault) {
	if feature, file := c.find(f.File); file != nil {
		f.Feature = feature
		Quote(f, file)
	}
}

// Quote adds to a fault the text of its line in a file.
func Quote(f *def.Fault, file *File) {
	const longest = 400
	// The line of a sheet in another encoding is shown as far as it is UTF-8. UTF-16 has zeros between its letters.
	f.Source = strings.ReplaceAll(strings.ToValidUTF8(file.Line(f.Line), "\ufffd"), "\x00", "")
	if len(f.Source) > longest {
		f.Source = strings.ToValidUTF8(f.Source[:longest], "") + "…"
	}
	if _, bare, ok := strings.Cut(f.Word, ":"); ok && !strings.Contains(f.Source, f.Word) {
		f.Word = bare
	}
}
