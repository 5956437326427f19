package cli

import (
	"errors"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/project"
)

type typesCommand struct{}

func (*typesCommand) Help() string {
	return `It writes ./types, and a .luarc.json if there is none.

Examples:

  runner types
  runner types --features mods`
}

func (*typesCommand) Run(in *invocation) error {
	if project.IsFeature(".") {
		return errors.New("this folder is a feature, and the types would become a part of it; run this in the project's folder")
	}
	catalog, err := in.open()
	if err != nil {
		return err
	}
	written, err := project.WriteTypes(".", catalog, true)
	in.printFiles("wrote", written)
	if err == nil && len(written) == 0 {
		in.out.Printf("The types are up to date.\n")
	}
	return err
}

// keepsTypes reports whether there are types to keep fresh. Under --features they may be those of other features.
func (in *invocation) keepsTypes() bool { return len(in.Features) == 0 && project.HasTypes(".") }

// refreshTypes rewrites the project's types. A failure is only a warning, as the command was run for something else.
func (in *invocation) refreshTypes(catalog *bindings.Catalog) {
	if _, err := project.WriteTypes(".", catalog, false); err != nil {
		in.log.Warn(err)
	}
}

// followTypes refreshes the types whenever the features change, until stop is called.
func (in *invocation) followTypes() (stop func()) {
	if !in.keepsTypes() {
		return func() {}
	}
	catalog, err := in.open()
	if err != nil {
		return func() {}
	}
	// The watcher's goroutine may not use the log, so only this first refresh can warn of a failure.
	in.refreshTypes(catalog)
	return catalog.Watch(func(c *bindings.Catalog) { _, _ = project.WriteTypes(".", c, false) }, nil)
}
