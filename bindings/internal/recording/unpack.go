package recording

import (
	"bytes"
	"cmp"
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
	u := newUnpacker(t, empty)
	u.adopt(home)
	return u
}

// UnpackFrom is Unpack for a game that goes on from a place that the tape has. A reload tells files apart by their identity,
// so the unpacker returns the very files and folders that the recorded game had by then.
func (t *Tape) UnpackFrom(p *Place, home *loader.Catalog) *Unpacker {
	u := newUnpacker(t, p.features)
	for path, alias := range p.packer.aliases {
		u.paths[alias] = path
	}

	// What has been collected since is in no game, so a new object will do for it.
	files := make([]*loader.File, len(p.packer.files))
	for file, index := range p.packer.files {
		files[index] = file.Value()
	}
	for key, index := range p.packer.folders {
		u.folders[index] = key.source.Value()
		folder := t.Folders[index]
		for _, i := range folder.Files {
			u.files[fileKey{folder: folder.Path, index: i}] = files[i]
		}
	}
	u.adopt(home)
	return u
}

// Fork returns an unpacker that goes on from where this one is, in a tape that begins with all of this one's. Home is as in
// Unpack. Without a tape and a home, the fork serves only to be forked again.
func (u *Unpacker) Fork(t *Tape, home *loader.Catalog) *Unpacker {
	fork := &Unpacker{tape: t, latest: u.latest, files: maps.Clone(u.files), folders: maps.Clone(u.folders), paths: maps.Clone(u.paths)}
	fork.adopt(home)
	return fork
}

func newUnpacker(t *Tape, latest *loader.Catalog) *Unpacker {
	return &Unpacker{
		tape:    t,
		latest:  latest,
		files:   map[fileKey]*loader.File{},
		folders: map[int]*loader.Source{},
		paths:   map[string]string{},
	}
}

// adopt takes from home, which may be nil, the paths, files and folders that the unpacker has none of its own for.
func (u *Unpacker) adopt(home *loader.Catalog) {
	if home == nil {
		return
	}

	// Two readings of a file must stay two objects, even if their contents are the same.
	taken := map[*loader.File]bool{}
	for _, f := range u.files {
		taken[f] = true
	}

	t := u.tape
	known := aliases{}
	plays := home.Plays()
	for _, s := range home.Sources() {
		alias := known.of(s)
		u.paths[alias] = cmp.Or(u.paths[alias], s.Path)
		at := slices.IndexFunc(t.Latest, func(index int) bool { return t.Folders[index].Path == alias })
		if at >= 0 && u.folders[t.Latest[at]] == nil && u.paths[alias] == s.Path {
			u.reuse(t.Latest[at], s, plays, taken)
		}
	}
}

// reuse takes the files of a source in place of those of a recorded folder, where they are the same. If they all are,
// it takes the source in place of the folder. Only the files for which plays is true count.
func (u *Unpacker) reuse(index int, s *loader.Source, plays func(*loader.Source, string) bool, taken map[*loader.File]bool) {
	local := maps.Clone(s.Files)
	maps.DeleteFunc(local, func(name string, _ *loader.File) bool { return !plays(s, name) })

	folder := u.tape.Folders[index]
	same := len(local) == len(folder.Files) && s.Name == folder.Name && s.BuiltIn == folder.BuiltIn
	for _, i := range folder.Files {
		recorded := u.tape.Files[i]
		own := local[recorded.Name]
		key := fileKey{folder: folder.Path, index: i}
		isAlike := own != nil && own.Err == nil && recorded.Problem == "" && bytes.Equal(own.Data, u.tape.Data(recorded))
		if isAlike && u.files[key] == nil && !taken[own] {
			u.files[key] = own
		}
		same = same && isAlike && u.files[key] == own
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
