package adapter

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/google/go-dap"

	"github.com/lyrebird/lyrebird/bindings/internal/debugger"
)

// sources numbers the texts that are not on disk, which the editor must ask for. Any goroutine may use it.
type sources struct {
	mutex sync.Mutex
	// list has each at its reference, less one.
	list []debugger.Source
}

// describe gives the editor a path only if that has the very text that runs, so that it never points at a wrong line.
func (s *sources) describe(source debugger.Source) *dap.Source {
	if path, ok := source.OnDisk(); ok {
		// Every feature has a feature.lua, so the name has the folder too.
		return &dap.Source{Name: filepath.Base(filepath.Dir(path)) + "/" + filepath.Base(path), Path: path}
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if !slices.Contains(s.list, source) {
		s.list = append(s.list, source)
	}
	return &dap.Source{
		Name:            filepath.ToSlash(source.Name),
		SourceReference: slices.Index(s.list, source) + 1,
		Origin:          "the text that the game runs, which is in no file here",
	}
}

// read returns the source that the editor names.
func (s *sources) read(named dap.Source) (debugger.Source, error) {
	if named.SourceReference != 0 {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		if named.SourceReference < 0 || named.SourceReference > len(s.list) {
			return debugger.Source{}, fmt.Errorf("no source has the reference %d in this session", named.SourceReference)
		}
		return s.list[named.SourceReference-1], nil
	}
	if named.Path == "" {
		return debugger.Source{}, errNoSource
	}
	text, err := os.ReadFile(named.Path)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = fmt.Errorf("cannot read %s: %w; save the file first", named.Path, pathErr.Err)
	}
	return debugger.Source{Name: named.Path, Text: string(text)}, err
}

var errNoSource = errors.New(`the request needs a "source" with a "path" or a "sourceReference"`)

func (a *adapter) source(given *dap.SourceArguments) (any, error) {
	reference := given.SourceReference
	if given.Source != nil {
		reference = cmp.Or(given.Source.SourceReference, reference)
	}
	if reference == 0 {
		return nil, errors.New(`the request needs a "sourceReference"; a source with a path is a file for the editor to open`)
	}
	source, err := a.sources.read(dap.Source{SourceReference: reference})
	return dap.SourceResponseBody{Content: source.Text, MimeType: "text/x-lua"}, err
}
