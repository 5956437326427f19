package cli

import "github.com/lyrebird/lyrebird/cmd/runner/internal/term"

type packCommand struct {
	Feature string `arg:"" help:"The id or the folder of a feature on disk."`
	Out     string `default:"." placeholder:"DIR" help:"The folder to write the zip into (the current one)."`
}

func (*packCommand) Help() string {
	return `Examples:

  runner pack fireball
  runner pack mods/turret --out dist`
}

func (c *packCommand) Run(in *invocation) error {
	catalog, err := in.open()
	if err != nil {
		return err
	}
	path, faults := catalog.Pack(c.Feature, c.Out)
	if err := in.logFaults(faults); err != nil {
		return err
	}
	in.out.Printf("%s\n", term.Line(path))
	return nil
}
