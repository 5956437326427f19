package compare

import (
	"bytes"
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"

	"github.com/lyrebird/lyrebird/bindings"
)

// changedFile is one file that differs between the recorded features and the changed ones.
type changedFile struct {
	feature, name, path string
	// Either is nil if the file is absent there.
	before, after []string
	// folder is all the files of a feature that is gone.
	folder map[string][]byte
}

// edit is some lines of a file that were replaced by others.
type edit struct {
	*changedFile
	lcs.Diff
}

const entryFile = "feature.lua"

// editsBetween lists the edits of some features, in order. A feature that came or went is one edit, of its entry file.
func editsBetween(recorded, changed map[string]bindings.Folder, features []string) (edits []edit) {
	for _, feature := range features {
		for _, file := range changedFiles(feature, recorded[feature], changed[feature]) {
			edits = append(edits, file.edits()...)
		}
	}
	return edits
}

// changedFiles compares two versions of a feature. One that is absent has no files.
func changedFiles(feature string, before, after bindings.Folder) (files []*changedFile) {
	names := slices.Concat(slices.Collect(maps.Keys(before.Files)), slices.Collect(maps.Keys(after.Files)))
	if before.Files == nil || after.Files == nil {
		names = []string{entryFile}
	}
	for _, name := range sortedSet(names) {
		if bytes.Equal(before.Files[name], after.Files[name]) {
			continue
		}
		file := &changedFile{
			feature: feature,
			name:    name,
			path:    filepath.Join(cmp.Or(after.Path, before.Path), name),
			before:  lines(before.Files[name]),
			after:   lines(after.Files[name]),
		}
		if after.Files == nil {
			file.folder = before.Files
		}
		files = append(files, file)
	}
	return files
}

// lines splits a file's text. It returns nil only for a file that is absent.
func lines(text []byte) []string {
	if text == nil {
		return nil
	}
	return strings.Split(strings.ReplaceAll(string(text), "\r\n", "\n"), "\n")
}

func (f *changedFile) edits() (edits []edit) {
	if f.before == nil || f.after == nil {
		return []edit{{f, lcs.Diff{End: len(f.before), ReplEnd: len(f.after)}}}
	}
	for _, d := range lcs.DiffLines(f.before, f.after) {
		// Neighbouring lines are often changed for reasons of their own, so a block of unchanged length is split by line.
		for d.End-d.Start > 1 && d.End-d.Start == d.ReplEnd-d.ReplStart {
			edits = append(edits, edit{f, lcs.Diff{Start: d.Start, End: d.Start + 1, ReplStart: d.ReplStart, ReplEnd: d.ReplStart + 1}})
			d.Start++
			d.ReplStart++
		}
		edits = append(edits, edit{f, d})
	}
	return edits
}

// undoAllBut returns the changed features with all edits undone but some.
func undoAllBut(changed *bindings.Catalog, all, kept []edit) (*bindings.Catalog, error) {
	texts := map[*changedFile][]string{}
	// Going backward keeps the line numbers of the earlier edits true.
	for _, e := range slices.Backward(all) {
		if slices.Contains(kept, e) {
			continue
		}
		text, begun := texts[e.changedFile]
		if !begun {
			text = e.after
		}
		texts[e.changedFile] = slices.Concat(text[:e.ReplStart], e.before[e.Start:e.End], text[e.ReplEnd:])
	}
	files := map[string]map[string][]byte{}
	for f, text := range texts {
		if files[f.feature] == nil {
			files[f.feature] = map[string][]byte{}
			maps.Copy(files[f.feature], f.folder)
		}
		var content []byte // nil removes the file
		if f.before != nil {
			content = append([]byte{}, strings.Join(text, "\n")...)
		}
		files[f.feature][f.name] = content
	}
	return changed.With(files)
}

// cause describes an edit by its first line of code.
func (e edit) cause() Cause {
	c := Cause{File: e.path, What: "changed"}
	c.Line, c.Source = firstCode(e.after, e.ReplStart, e.ReplEnd)
	_, c.Was = firstCode(e.before, e.Start, e.End)
	noun := "file"
	if e.name == entryFile {
		noun = "feature"
	}
	switch {
	case e.before == nil:
		return Cause{File: e.path, Line: 1, What: "a new " + noun}
	case e.after == nil:
		return Cause{File: e.path, Line: 1, What: "a " + noun + " that is gone"}
	case c.Was == "":
		c.What = "added"
	case c.Source == "":
		c.What = "removed"
	}
	return c
}

// firstCode returns the number and text of the first of some lines that is neither blank nor a comment.
func firstCode(text []string, from, to int) (line int, code string) {
	for i := from; i < to; i++ {
		if code := excerpt(text[i]); code != "" && !strings.HasPrefix(code, "--") {
			return i + 1, code
		}
	}
	return from + 1, ""
}

// excerpt trims a line, and cuts it if it is very long.
func excerpt(line string) string {
	const longest = 300
	if text := []rune(strings.TrimSpace(line)); len(text) > longest {
		return string(text[:longest]) + "…"
	}
	return strings.TrimSpace(line)
}
