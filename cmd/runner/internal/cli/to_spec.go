package cli

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/diagnostic"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/jsonl"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/specgen"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/term"
)

// defaultShrinking is how long to look for the fewest inputs of a fault, without --shrink-for.
const defaultShrinking = span(30 * time.Second)

// toSpec is replay --to-spec: it writes a recording as a spec.
func (c *replayCommand) toSpec(in *invocation, recording *bindings.Recording) error {
	if err := c.mayWriteSpec(); err != nil {
		return err
	}
	open := rememberingOpen(in.openWithLimits)
	// A mistake in --features should not wait for the recording to be played.
	if _, err := open(nil); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(c.ToSpec), 0o777); err != nil {
		return cannot("write", c.ToSpec, err)
	}
	spec, err := specgen.Make(context.Background(), recording, specgen.Config{
		Name:     filepath.Base(c.File),
		Path:     c.ToSpec,
		Open:     open,
		Replay:   in.replayConfig(),
		Patience: c.ShrinkFor.or(defaultShrinking),
		Progress: in.log.Info,
	})
	if err != nil {
		return err
	}
	// The search may have taken long enough for someone to edit the file.
	if err := c.mayWriteSpec(); err != nil {
		return err
	}
	if err := spec.Save(c.ToSpec); err != nil {
		return cannot("write", c.ToSpec, err)
	}
	for _, warning := range spec.Warnings {
		in.log.Warn(warning)
	}
	c.printSpec(in, spec)
	return nil
}

// mayWriteSpec fails if writing the spec would destroy a file. --force allows that only for another spec.
func (c *replayCommand) mayWriteSpec() error {
	replaceable, err := specgen.Replaceable(c.ToSpec)
	if err != nil {
		return cannot("write", c.ToSpec, err)
	}
	// A file that is missing is not the same as any other.
	target, _ := os.Stat(c.ToSpec)
	source, _ := os.Stat(c.File)
	if os.SameFile(source, target) {
		return fmt.Errorf("%s is the recording; name another file, such as tests/fight_spec.lua", c.ToSpec)
	}
	if !replaceable && !specgen.IsSpec(c.ToSpec) {
		return fmt.Errorf("%s exists, and is not a spec; name another file, such as tests/fight_spec.lua", c.ToSpec)
	}
	if !replaceable && !c.Force {
		return fmt.Errorf("%s exists, and is not as --to-spec wrote it; name another file, or overwrite it with --force", c.ToSpec)
	}
	return nil
}

func (c *replayCommand) printSpec(in *invocation, spec *specgen.Spec) {
	if c.JSON {
		fields := jsonl.Object{"kind", "spec", "file", c.ToSpec, "inputs", spec.Inputs, "recorded_inputs", spec.Recorded}
		if spec.Fault != nil {
			fields = append(fields, "fault", diagnostic.Fields(spec.Fault))
		}
		jsonl.Write(in.out, fields)
		return
	}
	inputs := term.Count(spec.Inputs, "input")
	if spec.Inputs < spec.Recorded {
		inputs += fmt.Sprintf(" of the %d recorded", spec.Recorded)
	}
	command := in.command(append([]string{"test", c.ToSpec}, words(spec.LimitFlags)...)...)
	in.out.Printf("Wrote %s, with %s. Run it with: %s\n", term.Line(c.ToSpec), inputs, command)
	if spec.Fault != nil {
		in.out.Printf("\nIt causes this fault:\n\n")
		diagnostic.Write(in.out, spec.Fault)
		in.out.Printf("\nSo the spec fails until you have fixed that, and then keeps it from coming back.\n")
	}
}

// rememberingOpen returns an open that reads the features once for each set of limits, however often a spec is tried under it.
func rememberingOpen(open func(limitFlags []string) (*bindings.Catalog, error)) func([]string) (*bindings.Catalog, error) {
	opened := map[string]*bindings.Catalog{}
	return func(limitFlags []string) (_ *bindings.Catalog, err error) {
		key := strings.Join(limitFlags, " ")
		if opened[key] == nil {
			opened[key], err = open(limitFlags)
		}
		return opened[key], err
	}
}
