package recording

import (
	"bytes"
	"maps"
	"path/filepath"
	"slices"

	"github.com/lyrebird/lyrebird/bindings/internal/loader"
)

// Unpacker makes the catalogs of one replay. Two of them share a file or a folder where the recorded ones did.
type Unpacker struct {
	tape *Tape
	// latest is the catalog that it made last.
	latest *loader.Catalog
	// files and folders hold what has been made of the tape's, by index.
	files   map[fileKey]*loader.File
	folders map[int]*loader.Source
	// paths holds the place on this machine of each recorded folder that has one.
	paths map[string]string
}

// fileKey is a file of the tape, in the folder at some recorded path.
type fileKey struct {
	folder string
	index  int
}

// Unpack returns an unpacker whose catalogs follow an empty one. The catalog home, which may be nil, has the features on
// this machine that the recording may have been made of. Recorded folders take their paths from it. Where the tape's
// latest files and folders are the same as home's, the unpacker returns home's own.
func (t *Tape) Unpack(empty, home *loader.Catalog) *Unpacker {
	u := &Unpacker{
		tape:    t,
		latest:  empty,
		files:   map[fileKey]*loader.File{},
		folders: map[int]*loader.Source{},
		paths:   map[string]string{},
	}
	if home == nil {
		return u
	}

	known := aliases{}
	plays := home.Plays()
	for _, s := range home.Sources() {
		alias := known.of(s)
		u.paths[alias] = s.Path
		at := slices.IndexFunc(t.Latest, func(index int) bool { return t.Folders[index].Path == alias })
		if at >= 0 {
			u.reuse(t.Latest[at], s, plays)
		}
	}
	return u
}

// reuse takes the files of a source in place of those of a recorded folder, where they are the same. If they all are,
// it takes the source in place of the folder. Only the files for which plays is true count.
func (u *Unpacker) reuse(index int, s *loader.Source, plays func(*loader.Source, string) bool) {
	local := maps.Clone(s.Files)
	maps.DeleteFunc(local, func(name string, _ *loader.File) bool { return !plays(s, name) })

	folder := u.tape.Folders[index]
	same := len(local) == len(folder.Files) && s.Name == folder.Name && s.BuiltIn == folder.BuiltIn
	for _, i := range folder.Files {
		recorded := u.tape.Files[i]
		own := local[recorded.Name]
		if own != nil && own.Err == nil && recorded.Problem == "" && bytes.Equal(own.Data, u.tape.Data(recorded)) {
			u.files[fileKey{folder: folder.Path, index: i}] = own
		} else {
			same = false
		}
	}
	if same {
		u.folders[index] = s
	}
}

// Catalog returns the catalog of some folders.
func (u *Unpacker) Catalog(folders []int) *loader.Catalog {
	sources := make([]*loader.Source, len(folders))
	for i, index := range folders {
		if u.folders[index] == nil {
			u.folders[index] = u.source(u.tape.Folders[index])
		}
		sources[i] = u.folders[index]
	}
	u.latest = u.latest.Holding(sources)
	return u.latest
}

// source makes a source of a recorded folder.
func (u *Unpacker) source(folder Folder) *loader.Source {
	s := &loader.Source{
		Path:    filepath.FromSlash(folder.Path),
		Name:    folder.Name,
		BuiltIn: folder.BuiltIn,
		Files:   map[string]*loader.File{},
	}
	if own, ok := u.paths[folder.Path]; ok {
		s.Path = own
	}

	for _, i := range folder.Files {
		file := u.tape.Files[i]
		key := fileKey{folder: folder.Path, index: i}
		if u.files[key] == nil {
			u.files[key] = s.NewFile(file.Name, u.tape.Data(file), file.Problem, u.latest.Limits)
		}
		s.Files[file.Name] = u.files[key]
	}
	return s
}

// Changed returns the paths of the files that were added, removed or changed between two catalogs, sorted.
func (t *Tape) Changed(before, after []int) (paths []string) {
	old := t.filesByPath(before, after)
	fresh := t.filesByPath(after, before)
	for _, files := range [...]map[string]File{old, fresh} {
		for path := range files {
			if old[path] != fresh[path] {
				paths = append(paths, path)
			}
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// filesByPath returns the files in the folders of one catalog that another does not have.
func (t *Tape) filesByPath(catalog, except []int) map[string]File {
	files := map[string]File{}
	for _, index := range catalog {
		if slices.Contains(except, index) {
			continue
		}
		folder := t.Folders[index]
		for _, i := range folder.Files {
			files[folder.Path+"/"+t.Files[i].Name] = t.Files[i]
		}
	}
	return files
}
