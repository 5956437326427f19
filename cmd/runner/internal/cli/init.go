package cli

import (
	"path/filepath"
	"slices"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/project"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/term"
)

type initCommand struct {
	Dir string `arg:"" optional:"" default:"." help:"The project's folder, which need not exist or be empty (the current one)."`
}

func (*initCommand) Help() string {
	return `Examples:

  runner init my_game
  runner init`
}

func (c *initCommand) Run(in *invocation) error {
	config := in.config()
	config.OptionalDirs = []string{filepath.Join(c.Dir, "features")}
	catalog, err := bindings.Open(config)
	if err != nil {
		return err
	}
	written, kept, err := project.Init(c.Dir, catalog)
	if err != nil {
		return err
	}
	in.printFiles("wrote", written)
	in.printFiles("kept your", slices.Sorted(slices.Values(kept)))
	in.out.Printf("\nNext:\n")
	if filepath.Clean(c.Dir) != "." {
		in.out.Printf("  %s\n", term.Line(term.Command("cd", c.Dir)))
	}
	in.out.Printf("  runner play      play it in a browser; Q heals\n")
	in.out.Printf("  runner test      run its specs\n")
	in.out.Printf("  runner new NAME  add a feature of your own\n")
	return nil
}

// printFiles prints a line for each path, which says what was done with it.
func (in *invocation) printFiles(verb string, paths []string) {
	for _, path := range paths {
		in.out.Printf("%s %s\n", in.out.Paint(term.Dim, verb), term.Line(path))
	}
}
