// Package loader takes features from files to a running world, and keeps that world in step with them.
//
// A [Catalog] is a snapshot of the installed features. A [Session] declares the active ones, each in a
// Lua state of its own, applies their patches and hands the result to the runtime.
package loader

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/lyrebird/lyrebird/bindings/internal/inuse"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
)

// EntryFile is the file that makes a folder a feature.
const EntryFile = "feature.lua"

// File is the content of a file at one moment. An unchanged file is the same *File in a later snapshot.
type File struct {
	// Path is how messages name it.
	Path string
	Data []byte
	// Err is why it could not be read.
	Err error

	once     sync.Once
	chunk    *sandbox.Chunk
	notValid error
}

// Compile compiles the file, once.
func (f *File) Compile(limits sandbox.Limits) (*sandbox.Chunk, error) {
	f.once.Do(func() {
		if f.Err != nil {
			f.notValid = &sandbox.Error{Position: sandbox.Position{File: f.Path}, Message: f.Err.Error()}
		} else {
			f.chunk, f.notValid = sandbox.Compile(f.Path, f.Data, limits)
		}
	})
	return f.chunk, f.notValid
}

// Line returns the text of a line, or "".
func (f *File) Line(number int) string {
	for line := range bytes.Lines(bytes.TrimPrefix(f.Data, []byte("\ufeff"))) {
		if number--; number == 0 {
			return strings.TrimRight(string(line), "\r\n")
		}
	}
	return ""
}

// Source is the files of one folder. An unchanged folder is the same *Source in a later snapshot.
type Source struct {
	// Path is how messages name the folder, and Name is its last part.
	Path, Name string
	BuiltIn    bool
	foremost   bool
	// Files is keyed by the path within the folder, with forward slashes.
	Files map[string]*File
}

// With returns a copy in which some files have other contents. A nil content removes the file.
func (s *Source) With(contents map[string][]byte) *Source {
	c := *s
	c.Files = maps.Clone(s.Files)
	for name, data := range contents {
		if old := s.Files[name]; data == nil {
			delete(c.Files, name)
		} else if old == nil || !bytes.Equal(old.Data, data) {
			c.Files[name] = &File{Path: s.pathOf(name), Data: data}
		}
	}
	return &c
}

func (s *Source) pathOf(name string) string { return filepath.Join(s.Path, filepath.FromSlash(name)) }

// Loadable reports whether scripts may load a file of this name.
func Loadable(name string) bool {
	return isText(name) || slices.Contains([]string{".lua", ".csv", ".tsv"}, strings.ToLower(filepath.Ext(name)))
}

// isText reports whether a file is a .txt. That may be a sheet, but is as often a licence or notes, so it counts
// as part of a game only once a feature has loaded it.
func isText(name string) bool { return strings.EqualFold(filepath.Ext(name), ".txt") }

// find returns the file with a name, or nil. An accent matches whether it is one character with its letter, as
// editors write it, or follows it, as in a zip from macOS.
func (s *Source) find(name string) *File {
	if s.Files[name] != nil || utf8.RuneCountInString(name) == len(name) {
		return s.Files[name]
	}
	for _, other := range slices.Sorted(maps.Keys(s.Files)) {
		if norm.NFC.String(other) == norm.NFC.String(name) {
			return s.Files[other]
		}
	}
	return nil
}

// ReadFolder takes a snapshot of a folder or a zip on disk. No link in it can lead out of it.
func ReadFolder(dir string, limits sandbox.Limits, previous *Source) (*Source, error) {
	if isPacked(dir) {
		return readPacked(inuse.Folder(filepath.Dir(dir)), filepath.Base(dir), filepath.Clean(dir), limits, previous), nil
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer func() { _ = root.Close() }() // nothing was written
	absolute, err := filepath.Abs(dir)
	return read(root.FS(), &Source{Path: filepath.Clean(dir), Name: filepath.Base(absolute)}, limits, previous), err
}

func read(folder fs.FS, s *Source, limits sandbox.Limits, previous *Source) *Source {
	s.Files = map[string]*File{}
	walk(folder, func(name string) {
		if Loadable(name) {
			s.Files[name] = readFile(folder, name, s.pathOf(name), limits)
		}
	})
	return s.after(previous)
}

// walk visits the files of a folder that are not hidden.
func walk(folder fs.FS, visit func(name string)) {
	var enter func(dir string, linked bool)
	enter = func(dir string, linked bool) {
		entries, _ := fs.ReadDir(folder, dir) // a folder that cannot be listed has no files to load
		for _, entry := range entries {
			name := path.Join(dir, entry.Name())
			if strings.HasPrefix(entry.Name(), ".") {
				continue
			}
			info, err := fs.Stat(folder, name)
			if isLink := entry.Type()&fs.ModeSymlink != 0; err != nil || !info.IsDir() {
				visit(name)
			} else if !isLink || !linked {
				// Links to folders are followed one deep, which also ends any loop of them.
				enter(name, linked || isLink)
			}
		}
	}
	enter(".", false)
}

// after makes a snapshot share what has not changed with the one before, which may be nil.
func (s *Source) after(previous *Source) *Source {
	if previous == nil {
		return s
	}
	for name, f := range s.Files {
		if old := previous.Files[name]; old != nil && bytes.Equal(old.Data, f.Data) && fmt.Sprint(old.Err) == fmt.Sprint(f.Err) {
			s.Files[name] = old
		}
	}
	if s.Name == previous.Name && maps.Equal(s.Files, previous.Files) {
		return previous
	}
	return s
}

func readFile(folder fs.FS, name, shown string, limits sandbox.Limits) *File {
	f := &File{Path: shown}
	switch info, err := fs.Stat(folder, name); {
	case err != nil:
		f.Err = fmt.Errorf("cannot read the file: %w; a link must stay inside the feature's folder", errors.Unwrap(err))
	case !info.Mode().IsRegular():
		f.Err = errors.New("cannot read it: it is not a regular file")
	default:
		if f.Err = checkSize(info.Size(), limits); f.Err != nil {
			break
		}
		f.Data, err = inuse.Retry(func() ([]byte, error) { return fs.ReadFile(folder, name) })
		if err != nil {
			f.Err = fmt.Errorf("cannot read the file: %w", errors.Unwrap(err))
		}
	}
	return f
}

func checkSize(size int64, limits sandbox.Limits) error {
	if most := cmp.Or(limits.SourceBytes, sandbox.DefaultLimits().SourceBytes); most > 0 && size > most {
		return fmt.Errorf("the file has %d bytes, over the limit of %d (%s); split it, or raise the limit", size, most, sandbox.LimitSource)
	}
	return nil
}

// fileAt returns the file that messages show at a path, or nil.
func (s *Source) fileAt(shown string) *File {
	for _, file := range s.Files {
		if file.Path == shown {
			return file
		}
	}
	return nil
}
