package cli

import (
	"os"

	"github.com/lyrebird/lyrebird/cmd/runner/internal/diagnostic"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/jsonl"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/report/github"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/term"
	"github.com/lyrebird/lyrebird/runtime/def"
)

type checkCommand struct {
	Paths  []string `arg:"" optional:"" name:"dir" sep:"none" help:"More folders of features, or of one feature."`
	JSON   bool     `help:"Print one JSON object for each fault and warning, and last a summary."`
	GitHub bool     `name:"github" help:"Also print each fault and warning as an annotation for GitHub Actions."`
}

func (*checkCommand) Help() string {
	return `Examples:

  runner check
  runner check --features mods --json
  runner check --github`
}

func (c *checkCommand) Run(in *invocation) error {
	c.addPaths(in.options)
	catalog, err := in.open()
	if err != nil {
		return c.fail(in, err)
	}
	found := catalog.Check()
	c.annotate(in, found)
	return c.print(in.out, found, len(catalog.Features()))
}

// fail reports why the features could not be read at all.
func (c *checkCommand) fail(in *invocation, err error) error {
	found := def.Faults{{Message: err.Error()}}
	c.annotate(in, found)
	if !c.JSON {
		return err
	}
	// A program that reads the JSON gets a fault and a summary in any case.
	in.log.Error(err)
	return c.print(in.out, found, 0)
}

func (c *checkCommand) annotate(in *invocation, found def.Faults) {
	if c.GitHub {
		out := in.annotations(c.JSON)
		github.WriteFaults(out, "runner check", found)
		out.Flush()
	}
}

// annotations returns where --github writes. GitHub reads both streams, so a stdout that is for a program is left to that.
func (in *invocation) annotations(isStdoutTaken bool) *term.Output {
	if isStdoutTaken {
		return term.New(in.stderr)
	}
	return in.out
}

// addPaths adds the arguments to the folders of features. Unlike --features, they do not replace the default folders.
func (c *checkCommand) addPaths(o *options) {
	if len(c.Paths) > 0 && len(o.Features) == 0 {
		for _, dir := range o.dirs() {
			if _, err := os.Stat(dir); err == nil {
				o.Features = append(o.Features, dir)
			}
		}
	}
	o.Features = append(o.Features, c.Paths...)
}

// print lists what was found in so many features, and returns errReported unless it is all warnings.
func (c *checkCommand) print(out *term.Output, found def.Faults, features int) error {
	var faults, warnings int
	for _, f := range found {
		kind := "fault"
		if f.Warning {
			kind = "warning"
			warnings++
		} else {
			faults++
		}
		if c.JSON {
			jsonl.Write(out, append(jsonl.Object{"kind", kind}, diagnostic.Fields(f)...))
		} else {
			diagnostic.Write(out, f)
			out.Printf("\n")
		}
	}
	if c.JSON {
		jsonl.Write(out, jsonl.Object{"kind", "summary", "features", features, "faults", faults, "warnings", warnings})
	} else {
		out.Printf("%s: %s, %s\n", term.Count(features, "feature"), term.Count(faults, "fault"), term.Count(warnings, "warning"))
	}
	if found.Failed() {
		return errReported
	}
	return nil
}
