package cli

import (
	"fmt"
	"path/filepath"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/project"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/term"
)

type newCommand struct {
	Name string `arg:"" help:"The feature's id. That of a built-in feature gives a copy, which replaces it."`
}

func (*newCommand) Help() string {
	return `Examples:

  runner new fireball
  runner new camera_effects
  runner new turret --features mods`
}

func (c *newCommand) Validate() error {
	if c.Name == "" {
		return nil // the parser, or else Run, says that it is missing
	}
	return project.CheckName(c.Name)
}

func (c *newCommand) Run(in *invocation) error {
	if err := project.CheckName(c.Name); err != nil {
		return err
	}
	config := in.config()
	// The folder to write into need not exist yet.
	config.Dirs = nil
	config.OptionalDirs = in.dirs()
	before, err := bindings.Open(config)
	if err != nil {
		return err
	}
	for _, f := range before.Features() {
		if f.ID == c.Name && !f.BuiltIn {
			return fmt.Errorf("the feature %q already exists, in %s; choose another name", c.Name, f.Path)
		}
	}
	dir := in.dirs()[0]
	if project.IsFeature(".") && len(in.Features) == 0 {
		dir = ".."
	}
	written, err := project.AddFeature(dir, c.Name)
	if err != nil {
		return err
	}
	in.printFiles("wrote", written)
	if project.IsBuiltIn(c.Name) {
		in.out.Printf("\nThis copy replaces the built-in %s, until you delete it.\n", c.Name)
	}
	if after, err := bindings.Open(config); err == nil {
		if in.keepsTypes() {
			in.refreshTypes(after)
		}
		printNewDefault(in.out, before, after)
	}
	in.out.Printf("\nNext:\n")
	in.out.Printf("  %s\n  %s\n", in.command("test", filepath.Join(dir, c.Name)), in.command("play", "--with", c.Name))
	return nil
}

// printNewDefault says so if adding a feature has changed the default experience.
func printNewDefault(out *term.Output, before, after *bindings.Catalog) {
	was := before.Experiences()
	is := after.Experiences()
	if len(was) > 0 && len(is) > 0 && was[0].ID != is[0].ID {
		out.Printf("The default experience is now %s, and no longer %s.\n", is[0].ID, term.Line(was[0].ID))
	}
}
