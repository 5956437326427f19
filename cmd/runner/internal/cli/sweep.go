package cli

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/alecthomas/kong"

	"github.com/lyrebird/lyrebird/cmd/runner/internal/cluster"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/outfile"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/sweep"
)

type sweepCommand struct {
	Experience string       `arg:"" optional:"" help:"The experience to play."`
	Runs       count        `default:"100" placeholder:"N" help:"How many runs each variant gets (100)."`
	Vary       []sweep.Axis `sep:"none" placeholder:"PATH=A,B" help:"Try each value, or range FROM..TO:STEP, for KIND.ID.FIELD or arg.NAME; several make a grid."`
	Seed       uint64       `default:"1" placeholder:"N" help:"The first seed (1)."`
	For        *span        `placeholder:"TIME" help:"Stop a run after this much game time (60s)."`
	setupFlags `embed:""`
	Jobs       jobs   `placeholder:"N" help:"How many runs to play at once (one for each core)."`
	JSON       bool   `xor:"format" help:"Print the results as JSON."`
	CSV        bool   `xor:"format" help:"Print the results as CSV."`
	HTML       string `placeholder:"FILE" help:"Also write a report with charts, as one page."`

	NATS   natsURL   `name:"nats" group:"NATS" placeholder:"URL" help:"Have the workers on this NATS server play the runs."`
	Access natsFlags `embed:"" group:"NATS"`
}

func (*sweepCommand) Help() string {
	return `It gathers what scripts pass to world:record. Ctrl-C gives the results so far.

Examples:

  runner sweep arena --runs 200
  runner sweep arena --runs 200 --vary ability.hero:dash.cooldown=1,1.5,2 --html dash.html
  runner sweep arena --runs 50 --vary ability.dash.cooldown=1..2:0.25 --vary arg.bots=2,4 --csv`
}

// Validate makes a sweep that cannot be planned a wrong usage.
func (c *sweepCommand) Validate(line *kong.Context) error {
	// The path holds what was typed, so variables such as NATS_CREDS may stay set for a local sweep.
	for _, step := range line.Path {
		flag := step.Flag
		isNATSFlag := flag != nil && flag.Group != nil && flag.Group.Key == "NATS"
		if isNATSFlag && c.NATS == "" {
			return fmt.Errorf("--%s is for a sweep on workers; add --nats URL, or leave it out", flag.Name)
		}
	}
	if c.Jobs != 0 && c.NATS != "" {
		return errors.New("with --nats the workers play the runs; give --jobs to runner worker, and not to the sweep")
	}
	_, err := c.plan(&options{})
	return err
}

func (c *sweepCommand) plan(o *options) (*sweep.Plan, error) {
	variants, err := sweep.Grid(c.Vary)
	if err != nil {
		return nil, err
	}
	plan := &sweep.Plan{
		Experience:  c.Experience,
		With:        c.With,
		Args:        c.args(),
		Variants:    variants,
		FirstSeed:   c.Seed,
		Runs:        int(c.Runs),
		Length:      c.For.or(defaultLength),
		Limits:      o.limits(),
		MaxEntities: o.config().MaxEntities,
	}
	return plan, plan.Validate()
}

func (c *sweepCommand) Run(in *invocation) error {
	plan, err := c.plan(in.options)
	if err != nil {
		return err
	}
	catalog, err := in.open()
	if err != nil {
		return err
	}
	page, err := c.preparePage()
	if err != nil {
		return err
	}
	if err := in.logFaults(plan.Prepare(catalog)); err != nil {
		return err
	}
	collectLessOften()
	results := sweep.NewCollector(plan)
	progress := newSweepProgress(in, results)
	execute := sweep.Local(catalog, c.Jobs.orCores())
	if c.NATS != "" {
		execute = cluster.Executor(catalog, c.Access.server(c.NATS), progress.note)
	}

	ctx, release := in.untilSignal()
	defer release()
	err = execute(ctx, plan, progress.add)
	progress.clear()
	played, planned := results.Progress()
	switch {
	case played == planned:
		err = nil // whatever failed after the last run, the results are whole
	case ctx.Err() != nil:
		err = errors.New("the sweep was interrupted, so its results are partial")
	case played == 0:
		return err
	}
	return errors.Join(err, c.write(in, page, results.Report(in.featureFlags()...)))
}

// write writes every output, and fails if a run had a fault.
func (c *sweepCommand) write(in *invocation, page *outfile.Report, report *sweep.Report) error {
	switch {
	case c.JSON:
		report.WriteJSON(in.out)
	case c.CSV:
		report.WriteCSV(in.out)
	default:
		report.WriteTable(in.out)
	}
	in.out.Flush()
	// The table has this notice in it, and JSON and CSV have no place for it.
	if (c.JSON || c.CSV) && report.LacksMetrics() {
		in.log.Warn(errors.New(sweep.NoMetrics))
	}
	return errors.Join(writePage(page, report), report.Failure())
}

// preparePage returns the file of --html, or nil if there is none.
func (c *sweepCommand) preparePage() (*outfile.Report, error) {
	if c.HTML == "" {
		return nil, nil
	}
	page := &outfile.Report{Path: c.HTML, Magic: sweep.PageMagic, Kind: "sweep's report"}
	if err := page.Prepare(); err != nil {
		return nil, cannot("write", c.HTML, err)
	}
	return page, nil
}

func writePage(page *outfile.Report, report *sweep.Report) error {
	if page == nil {
		return nil
	}
	var text bytes.Buffer
	err := report.WriteHTML(&text)
	if err == nil {
		err = page.Write(text.Bytes())
	}
	if err != nil {
		return cannot("write", page.Path, err)
	}
	return nil
}
