package spec

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
)

// traceName has no capitals, since some file systems ignore case, and no dot, which ends the spec's name.
var traceName = regexp.MustCompile(`^[a-z0-9_-]{1,100}$`)

// AssertTrace compares some events with a file beside the spec, or updates that.
func (t *trial) AssertTrace(name string, kinds []event.Kind) error {
	f := t.file
	if !traceName.MatchString(name) {
		return fmt.Errorf("%q cannot name a trace; use up to 100 small letters, digits, _ and -", name)
	}
	if first, taken := f.traces[name]; taken {
		return fmt.Errorf("the trace %q is already used by the test at line %d; give each trace its own name", name, first)
	}
	f.traces[name] = t.at.Line
	events, err := t.Events()
	if err != nil {
		return err
	}
	sources := append(slices.Clip(t.session.Running().Sources()), f.declared.Source)
	found := newTracer(sources).text(events, kinds)
	return t.compareTrace(strings.TrimSuffix(f.Path, ".lua")+"."+name+".trace", found)
}

// compareTrace fails unless a file has some text. Under --update it writes the file instead.
func (t *trial) compareTrace(path, found string) error {
	folder, err := os.OpenRoot(filepath.Dir(path))
	if err != nil {
		return err
	}
	defer func() { _ = folder.Close() }() // each write closes its own file

	data, err := folder.ReadFile(filepath.Base(path))
	expected := normalizeTrace(string(data))
	switch {
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("cannot read %s: %w", path, errors.Unwrap(err))
	case err == nil && expected == found:
		return nil
	case t.file.Update:
		if err := folder.WriteFile(filepath.Base(path), []byte(found), 0o666); err != nil {
			return fmt.Errorf("cannot write %s: %w", path, errors.Unwrap(err))
		}
		t.logs = append(t.logs, event.Event{
			Tick:   t.session.World.Tick(),
			Kind:   event.Log,
			Name:   "info",
			Text:   "wrote " + path,
			Detail: &event.LogDetail{At: def.Origin{Feature: fixtureID, File: t.at.File, Line: t.at.Line}},
		})
		return nil
	case err != nil:
		return fmt.Errorf("there is no %s; write it with runner test --update, and read it before you keep it", path)
	}
	return fmt.Errorf("the events differ from %s; if they should, rewrite it with runner test --update\n%s",
		path, difference(expected, found))
}

// normalizeTrace undoes what an editor or git may do to a file: a byte order mark, CRLF, and the newlines at its end.
func normalizeTrace(text string) string {
	text = strings.TrimPrefix(text, "\ufeff")
	text = strings.ReplaceAll(text, "\r\n", "\n")
	if text == "" {
		return ""
	}
	return strings.TrimRight(text, "\n") + "\n"
}

// difference returns the start of a unified diff.
func difference(expected, found string) string {
	const mostLines = 60
	lines := strings.Split(strings.TrimSuffix(udiff.Unified("expected", "found", expected, found), "\n"), "\n")
	if len(lines) > mostLines {
		lines = append(lines[:mostLines], fmt.Sprintf("… and %d more lines", len(lines)-mostLines))
	}
	return strings.Join(lines, "\n")
}
