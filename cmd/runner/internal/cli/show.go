package cli

import (
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/term"
	"github.com/lyrebird/lyrebird/runtime/def"
)

type showCommand struct {
	ID   string   `arg:"" help:"A definition: feature:name, or the bare name if only one feature defines it."`
	In   string   `placeholder:"EXPERIENCE" help:"Apply the patches that are active in this experience."`
	With []string `placeholder:"FEATURE" help:"Apply this feature's patches too; repeatable."`
}

func (*showCommand) Help() string {
	return `Examples:

  runner show hero:dash
  runner show dash --in arena --with my_mod`
}

func (c *showCommand) Run(in *invocation) error {
	catalog, err := in.open()
	if err != nil {
		return err
	}
	shown, faults := catalog.Show(c.ID, bindings.GameConfig{Experience: c.In, With: c.With})
	in.log.Faults(faults...)
	for i, d := range shown {
		if i > 0 {
			in.out.Printf("\n")
		}
		writeDefinition(in.out, d)
	}
	if faults.Failed() {
		return errReported
	}
	return nil
}

func writeDefinition(out *term.Output, d bindings.ExpandedDefinition) {
	out.Table("", [][]string{{d.Kind + " " + d.ID, place(d.File, d.Line)}}, term.Bold, term.Dim)
	var rows [][]string
	for _, f := range d.Fields {
		rows = append(rows, []string{f.Path, f.Value, place(f.File, f.Line) + inheritance(f, d.Bases)})
		for _, p := range f.Patches {
			label := "  patched by " + p.Feature
			if p.Base != "" {
				label = "  patched in " + p.Base + " by " + p.Feature
			}
			rows = append(rows, []string{label, p.Change, place(p.File, p.Line)})
		}
	}
	out.Table("  ", rows, term.Cyan, term.Plain, term.Dim)
}

// inheritance returns what follows the place of a field that comes from one of some bases, or "".
func inheritance(f bindings.Field, bases []string) string {
	steps := slices.Index(bases, f.InheritedFrom)
	switch {
	case steps < 0:
		return ""
	case steps == 0:
		return ", inherited from " + f.InheritedFrom
	}
	return ", inherited from " + f.InheritedFrom + " through " + strings.Join(bases[:steps], ", ")
}

// place returns "file:line", or as much of that as is known.
func place(file string, line int) string { return def.Origin{File: file, Line: line}.String() }
