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

// revision is one file that differs between the recorded features and the changed ones.
type revision struct {
	feature, name, path string
	// Either is nil if the file is absent there.
	before, after []string
	// folder is all the files of a feature that is gone.
	folder map[string][]byte
}

// edit is some lines of a file that were replaced by others.
type edit struct {
	*revision
	lcs.Diff
}

const entryFile = "feature.lua"

// editsBetween lists the edits of some features, in order. A feature that came or went is one edit, of its entry file.
func editsBetween(recorded, changed map[string]bindings.Folder, features []string) (edits []edit) {
	for _, feature := range features {
		dir, before, after := cmp.Or(changed[feature].Path, recorded[feature].Path), recorded[feature].Files, changed[feature].Files
		names := slices.Concat(slices.Collect(maps.Keys(before)), slices.Collect(maps.Keys(after)))
		if before == nil || after == nil {
			names = []string{entryFile}
		}
		for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
			if !bytes.Equal(before[name], after[name]) {
				r := &revision{feature: feature, name: name, path: filepath.Join(dir, name), before: lines(before[name]), after: lines(after[name])}
				if after == nil {
					r.folder = before
				}
				edits = append(edits, r.edits()...)
			}
		}
	}
	return edits
}

func lines(text []byte) []string {
	if text == nil {
		return nil
	}
	return strings.Split(strings.ReplaceAll(string(text), "\r\n", "\n"), "\n")
}

func (r *revision) edits() (edits []edit) {
	if r.before == nil || r.after == nil {
		return []edit{{r, lcs.Diff{End: len(r.before), ReplEnd: len(r.after)}}}
	}
	for _, d := range lcs.DiffLines(r.before, r.after) {
		// Neighbouring lines are often changed for reasons of their own.
		for d.End-d.Start > 1 && d.End-d.Start == d.ReplEnd-d.ReplStart {
			edits = append(edits, edit{r, lcs.Diff{Start: d.Start, End: d.Start + 1, ReplStart: d.ReplStart, ReplEnd: d.ReplStart + 1}})
			d.Start, d.ReplStart = d.Start+1, d.ReplStart+1
		}
		edits = append(edits, edit{r, d})
	}
	return edits
}

// keepOnly returns the changed features with all edits undone but some.
func keepOnly(changed *bindings.Catalog, all, kept []edit) (*bindings.Catalog, error) {
	texts := map[*revision][]string{}
	for _, e := range slices.Backward(all) {
		if !slices.Contains(kept, e) {
			if _, begun := texts[e.revision]; !begun {
				texts[e.revision] = e.after
			}
			texts[e.revision] = slices.Concat(texts[e.revision][:e.ReplStart], e.before[e.Start:e.End], texts[e.revision][e.ReplEnd:])
		}
	}
	files := map[string]map[string][]byte{}
	for r, text := range texts {
		if files[r.feature] == nil {
			files[r.feature] = map[string][]byte{}
			maps.Copy(files[r.feature], r.folder)
		}
		if files[r.feature][r.name] = nil; r.before != nil {
			files[r.feature][r.name] = append([]byte{}, strings.Join(text, "\n")...)
		}
	}
	return changed.With(files)
}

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

func excerpt(line string) string {
	const longest = 300
	if text := []rune(strings.TrimSpace(line)); len(text) > longest {
		return string(text[:longest]) + "…"
	}
	return strings.TrimSpace(line)
}
