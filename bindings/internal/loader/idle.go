package loader

import (
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/runtime/def"
)

// Idle returns a warning for each feature on disk that whoever runs this game may wrongly think is part
// of it: one that is broken, one that does something yet is in no experience, and a folder that is no feature.
func (s *Session) Idle() (faults def.Faults) {
	c := s.running.catalog
	var elsewhere []string
	for _, e := range c.Experiences() {
		if e.ID != s.selection.experience {
			ids, _ := selection{experience: e.ID}.choose(c)
			elsewhere = append(elsewhere, ids...)
		}
	}
	for _, id := range c.IDs() {
		d := c.entries[id]
		broken := d.Faults().WithoutWarnings()
		switch {
		case s.running.byID[id] != nil:
		case len(broken) > 0:
			f := broken[0]
			f.Warning, f.Trace, f.Message = true, nil, fmt.Sprintf("the feature %s is left out: %s", id, f.Message)
			faults = append(faults, f)
		case !d.Source.BuiltIn && !slices.Contains(elsewhere, id) && len(d.feature.Actions)+len(d.patches) > 0:
			faults = append(faults, s.notActive(d))
		}
	}
	for _, stray := range c.strays {
		f := *stray
		f.Warning, faults = true, append(faults, &f)
	}
	return faults
}

func (s *Session) notActive(d *Declared) *def.Fault {
	return &def.Fault{
		Origin: def.Origin{Feature: d.ID, File: d.Source.pathOf(EntryFile)}, Warning: true,
		Message: fmt.Sprintf("the feature %s is installed, but not active", d.ID),
		Hint:    fmt.Sprintf(`run with --with %s, or add extends = { %q } to its manifest`, d.ID, s.selection.experience),
	}
}

// scriptsAndSheets returns, in order, the files that show a folder to be meant as a feature.
func scriptsAndSheets(s *Source) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s.Files)), isText)
}

// strayFolder returns the warning for a folder of scripts that is no feature.
func strayFolder(s *Source) *def.Fault {
	f := &def.Fault{Origin: def.Origin{File: s.Path}, Warning: true, Message: "this folder is no feature", Hint: "give it a " + EntryFile}
	names := scriptsAndSheets(s)
	for _, name := range names {
		if path.Base(name) == EntryFile {
			f.Hint = fmt.Sprintf("move the files in %s up into it", s.pathOf(path.Dir(name)))
		} else if len(names) == 1 || name == "init.lua" || def.Suggest(name, []string{EntryFile}) != "" {
			f.Hint = fmt.Sprintf("rename %s to %s", name, EntryFile)
		}
	}
	return f
}

// strayFiles returns a warning for each script that lies directly in a folder of features.
func strayFiles(dir string) (faults def.Faults) {
	entries, _ := os.ReadDir(dir) // it was listed a moment ago
	for _, entry := range entries {
		name, isScript := strings.CutSuffix(entry.Name(), ".lua")
		if isScript && !entry.IsDir() && !strings.HasPrefix(name, ".") && !strings.HasSuffix(name, "_spec") {
			faults = append(faults, &def.Fault{
				Origin: def.Origin{File: filepath.Join(dir, entry.Name())}, Warning: true,
				Message: "this file is in no feature", Hint: "move it to " + filepath.Join(dir, name, EntryFile),
			})
		}
	}
	return faults
}
