package watch

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

// places says where events matter. Its paths are absolute, with links resolved.
type places struct {
	folders map[string]bool // every entry of these matters
	entries map[string]bool // these matter, though their neighbours may not
}

// include reports whether an event at a path matters.
func (p *places) include(path string) bool {
	if p.entries[path] || p.folders[path] {
		return true
	}
	return p.folders[filepath.Dir(path)] && !ignored(filepath.Base(path))
}

// scanner is one walk over the roots.
type scanner struct {
	system system
	match  func(string) bool
	warn   func(error)
	// known is an earlier scan. Files that look as they did in it are not read again.
	known snapshot
	// wary leaves alone the files that another program may be saving.
	wary bool

	files  snapshot
	places places
	// unfinished means that some were left alone, so that their hashes are unknown.
	unfinished bool
}

func (s *scanner) scan(roots []string) {
	s.files = snapshot{}
	s.places = places{folders: map[string]bool{}, entries: map[string]bool{}}
	for _, root := range roots {
		s.noteEntry(root)
		s.visit(root, nil)
	}
}

// visit records path and all below it. The ancestors reveal links that lead in a circle.
func (s *scanner) visit(path string, ancestors []string) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		s.report(err)
	case info.IsDir():
		s.visitFolder(path, ancestors)
	case info.Mode().IsRegular() && (s.match == nil || s.match(path)):
		s.visitFile(path, info)
	}
}

// visitFolder visits the entries of a folder, unless a link has led back into it.
func (s *scanner) visitFolder(path string, ancestors []string) {
	resolved, err := resolve(path)
	if err != nil || slices.Contains(ancestors, resolved) {
		s.report(err)
		return
	}
	s.places.folders[resolved] = true
	entries, err := os.ReadDir(path)
	s.report(err)
	ancestors = append(ancestors, resolved)
	for _, entry := range entries {
		if ignored(entry.Name()) {
			continue
		}
		child := filepath.Join(path, entry.Name())
		if entry.Type()&fs.ModeSymlink != 0 {
			s.noteTarget(child, resolved)
		}
		s.visit(child, ancestors)
	}
}

// visitFile records a file. It reads the content unless the earlier scan still holds, or the file is best left alone.
func (s *scanner) visitFile(path string, info fs.FileInfo) {
	known := s.known[path]
	if known.current(info) {
		s.files[path] = known
		return
	}
	if s.wary && !known.looksLike(info) {
		s.leaveAlone(path, info)
		return
	}
	f, err := s.system.readFile(path, info)
	switch {
	case missing(err):
	case s.wary && s.system.busy(err) && !known.failed:
		s.leaveAlone(path, info)
	default:
		s.report(err)
		f.failed = err != nil
		s.files[path] = f
	}
}

// leaveAlone records how a file looks, so that the next scan can tell whether it has come to rest.
func (s *scanner) leaveAlone(path string, info fs.FileInfo) {
	s.files[path] = file{info: info}
	s.unfinished = true
}

// noteTarget asks to hear when what a link in folder points at is written, made or replaced.
func (s *scanner) noteTarget(link, folder string) {
	target, err := os.Readlink(link)
	if err != nil {
		s.report(err)
		return
	}
	if !filepath.IsAbs(target) {
		target = filepath.Join(folder, target)
	}
	s.noteEntry(target)
}

// noteEntry asks to hear when path, or the first missing folder on the way to it, comes or goes.
func (s *scanner) noteEntry(path string) {
	path, err := filepath.Abs(path)
	if err != nil {
		s.report(err)
		return
	}
	for path != filepath.Dir(path) {
		parent := filepath.Dir(path)
		resolved, err := filepath.EvalSymlinks(parent)
		if err == nil {
			s.places.entries[filepath.Join(resolved, filepath.Base(path))] = true
			return
		}
		path = parent
	}
}

// report warns of an error, unless it is nil or only says that a file has gone.
func (s *scanner) report(err error) {
	if err != nil && !missing(err) {
		s.warn(fmt.Errorf("look for changes: %w; edits there go unnoticed until it can be read", err))
	}
}

// resolve returns a path as [places] has it.
func resolve(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}

func missing(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

// ignored reports whether a name is hidden or an editor's scratch file. Vim makes "4913" to find
// out whether it may write to a folder.
func ignored(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasSuffix(name, "~") || strings.HasSuffix(name, ".swp") ||
		name == "4913" || strings.HasPrefix(name, "#") && strings.HasSuffix(name, "#")
}
