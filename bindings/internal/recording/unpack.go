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
	tape    *Tape
	latest  *loader.Catalog
	files   map[placedFile]*loader.File
	folders map[int]*loader.Source
	// paths holds the place on this machine of each recorded folder that has one.
	paths map[string]string
}

type placedFile struct {
	folder string
	index  int
}

// Unpack returns an unpacker whose catalogs follow an empty one. Home, which may be nil, has features that the
// recording may have been made of. Those take their paths from it, and end up as its own where they are the same.
func (t *Tape) Unpack(empty, home *loader.Catalog) *Unpacker {
	u := &Unpacker{tape: t, latest: empty, files: map[placedFile]*loader.File{}, folders: map[int]*loader.Source{}, paths: map[string]string{}}
	if home == nil {
		return u
	}
	known := aliases{}
	plays := home.Plays()
	for _, s := range home.Sources() {
		alias := known.of(s)
		u.paths[alias] = s.Path
		if i := slices.IndexFunc(t.Latest, func(i int) bool { return t.Folders[i].Path == alias }); i >= 0 {
			u.share(t.Latest[i], s, plays)
		}
	}
	return u
}

func (u *Unpacker) share(index int, s *loader.Source, plays func(*loader.Source, string) bool) {
	folder, others := u.tape.Folders[index], maps.Clone(s.Files)
	maps.DeleteFunc(others, func(name string, _ *loader.File) bool { return !plays(s, name) })
	same := len(others) == len(folder.Files) && s.Name == folder.Name && s.BuiltIn == folder.BuiltIn
	for _, i := range folder.Files {
		file := u.tape.Files[i]
		if own := others[file.Name]; own != nil && own.Err == nil && file.Problem == "" && bytes.Equal(own.Data, u.tape.Data(file)) {
			u.files[placedFile{folder.Path, i}] = own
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

func (u *Unpacker) source(folder Folder) *loader.Source {
	s := &loader.Source{Path: filepath.FromSlash(folder.Path), Name: folder.Name, BuiltIn: folder.BuiltIn, Files: map[string]*loader.File{}}
	if own, ok := u.paths[folder.Path]; ok {
		s.Path = own
	}
	for _, i := range folder.Files {
		file, key := u.tape.Files[i], placedFile{folder.Path, i}
		if u.files[key] == nil {
			u.files[key] = s.NewFile(file.Name, u.tape.Data(file), file.Problem, u.latest.Limits)
		}
		s.Files[file.Name] = u.files[key]
	}
	return s
}

// Changed returns the paths of the files that one catalog has and another lacks or has otherwise, sorted.
func (t *Tape) Changed(before, after []int) (paths []string) {
	list := func(catalog, except []int) map[string]File {
		files := map[string]File{}
		for _, index := range catalog {
			if folder := t.Folders[index]; !slices.Contains(except, index) {
				for _, i := range folder.Files {
					files[folder.Path+"/"+t.Files[i].Name] = t.Files[i]
				}
			}
		}
		return files
	}
	old, fresh := list(before, after), list(after, before)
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
