package loader

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/lyrebird/lyrebird/bindings/internal/asset"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
)

// EntryFile is the file that makes a folder a feature.
const EntryFile = "feature.lua"

// SpecSuffix ends the name of a spec file.
const SpecSuffix = "_spec.lua"

// File is the content of a file at one moment. An unchanged file is the same *File in a later snapshot.
type File struct {
	// Path is how messages name it.
	Path string
	Data []byte
	// Err is why it could not be read.
	Err error
	// content takes the place of Data for an asset. It is nil if the asset is known only by its name.
	content *asset.Content

	compileOnce sync.Once
	chunk       *sandbox.Chunk
	compileErr  error
}

// Compile compiles the file, once. Any goroutine may call it.
func (f *File) Compile(limits sandbox.Limits) (*sandbox.Chunk, error) {
	f.compileOnce.Do(func() {
		if f.Err != nil {
			f.compileErr = &sandbox.Error{Position: sandbox.Position{File: f.Path}, Message: f.Err.Error()}
			return
		}
		f.chunk, f.compileErr = sandbox.Compile(f.Path, f.Data, limits)
	})
	return f.chunk, f.compileErr
}

// Line returns the text of a line, counted from 1, or "".
func (f *File) Line(number int) string {
	current := 1
	for line := range bytes.Lines(bytes.TrimPrefix(f.Data, []byte("\ufeff"))) {
		if current == number {
			return strings.TrimRight(string(line), "\r\n")
		}
		current++
	}
	return ""
}

// end returns the last line that is not blank.
func (f *File) end() sandbox.Position {
	text := bytes.TrimRight(f.Data, " \t\r\n")
	return sandbox.Position{File: f.Path, Line: bytes.Count(text, []byte("\n")) + 1}
}

// Source is the files of one folder. An unchanged folder is the same *Source in a later snapshot.
type Source struct {
	// Path is how messages name the folder, and Name is its last part.
	Path, Name string
	BuiltIn    bool
	// foremost is set if it is in one of the folders that [Roots.Foremost] counts.
	foremost bool
	// Files is keyed by the path within the folder, with forward slashes.
	Files map[string]*File
}

// With returns a copy in which some files have other contents. A nil content removes the file, and an empty one
// says of an asset only that it is there.
func (s *Source) With(contents map[string][]byte) *Source {
	c := *s
	c.Files = maps.Clone(s.Files)
	for name, data := range contents {
		old := s.Files[name]
		switch {
		case data == nil:
			delete(c.Files, name)
		case isAsset(name):
			if old == nil || old.Err != nil || len(data) > 0 {
				c.Files[name] = s.newAsset(name, data)
			}
		case old == nil || !bytes.Equal(old.Data, data):
			c.Files[name] = &File{Path: s.pathOf(name), Data: data}
		}
	}
	return &c
}

// NewFile returns a file for the source to hold. Its problem, unless empty, is why it could not be read.
func (s *Source) NewFile(name string, data []byte, problem string, limits sandbox.Limits) *File {
	if problem != "" {
		return &File{Path: s.pathOf(name), Err: errors.New(problem)}
	}
	if isAsset(name) {
		return s.newAsset(name, data)
	}
	f := &File{Path: s.pathOf(name), Err: checkSize(int64(len(data)), limits)}
	if f.Err == nil {
		f.Data = data
	}
	return f
}

// pathOf returns how messages name one of its files.
func (s *Source) pathOf(name string) string { return filepath.Join(s.Path, filepath.FromSlash(name)) }

// find returns the file with a name, or nil. An accent matches whether it is one character with its letter, as
// editors write it, or follows it, as in a zip from macOS.
func (s *Source) find(name string) *File {
	isASCII := utf8.RuneCountInString(name) == len(name)
	if s.Files[name] != nil || isASCII {
		return s.Files[name]
	}
	for _, other := range slices.Sorted(maps.Keys(s.Files)) {
		if norm.NFC.String(other) == norm.NFC.String(name) {
			return s.Files[other]
		}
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

// sharingWith makes a snapshot share what has not changed with the one before, which may be nil. If nothing has
// changed, it returns that one.
func (s *Source) sharingWith(previous *Source) *Source {
	if previous == nil {
		return s
	}
	for name, f := range s.Files {
		old := previous.Files[name]
		if old != nil && bytes.Equal(old.Data, f.Data) && fmt.Sprint(old.Err) == fmt.Sprint(f.Err) && old.content.StandsFor(f.content) {
			s.Files[name] = old
		}
	}
	if s.Name == previous.Name && maps.Equal(s.Files, previous.Files) {
		return previous
	}
	return s
}

// Loadable reports whether scripts may load a file of this name.
func Loadable(name string) bool {
	return isIncidental(name) || slices.Contains([]string{".lua", ".csv", ".tsv"}, strings.ToLower(filepath.Ext(name)))
}

// jsonExtensions are those of JSON itself, of Tiled's maps, tile sets, templates and worlds, and of LDtk's projects and levels.
var jsonExtensions = []string{".json", ".tmj", ".tsj", ".tj", ".world", ".ldtk", ".ldtkl"}

func isJSON(name string) bool {
	return slices.Contains(jsonExtensions, strings.ToLower(filepath.Ext(name)))
}

// isIncidental reports whether a file is a .txt, JSON or an asset. That may be data, but is as often a licence, notes, a tool's
// settings or a screenshot, so it counts as part of a game only once a feature has loaded it.
func isIncidental(name string) bool {
	return strings.EqualFold(filepath.Ext(name), ".txt") || isJSON(name) || isAsset(name)
}

// isGameScript reports whether a file is Lua, and no spec.
func isGameScript(name string) bool {
	return strings.HasSuffix(name, ".lua") && !strings.HasSuffix(name, SpecSuffix)
}
