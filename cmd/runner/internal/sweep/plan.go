// Package sweep plays many seeded runs of the variants of a game, and reports what they recorded.
//
// A [Plan] is cut into jobs. An [Executor] has them played, a [Collector] merges their results, and every output
// is made from its [Report]. Nothing in a report depends on who played the jobs, or in what order.
package sweep

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// The bounds of a sweep. Every run's numbers stay in memory.
const (
	mostVariants = 10_000
	mostRuns     = 10_000_000
)

// Plan is all that decides a sweep's results, but for the features. It survives JSON exactly.
type Plan struct {
	// Experience is a full ID once the plan is prepared.
	Experience string            `json:"experience"`
	With       []string          `json:"with,omitempty"`
	Args       map[string]string `json:"args,omitempty"`
	// Variants has at least one, and each has the same paths in the same order.
	Variants  []Variant `json:"variants"`
	FirstSeed uint64    `json:"first_seed"`
	// Runs is for each variant.
	Runs int `json:"runs"`
	// Length is the game time after which a run is stopped.
	Length time.Duration `json:"length"`
	// Limits and MaxEntities are those to open the catalog with.
	Limits      bindings.Limits `json:"limits"`
	MaxEntities int             `json:"max_entities,omitempty"`
}

// Variant is one cell of the grid. That of a sweep that varies nothing is empty.
type Variant []Setting

// Setting is a value for a definition's field or an experience's argument.
type Setting struct {
	Path  string `json:"path"`
	Value string `json:"value"`
}

func (s Setting) String() string { return s.Path + "=" + s.Value }

func (v Variant) String() string { return strings.Join(v.texts(), " ") }

func (v Variant) texts() (texts []string) {
	for _, s := range v {
		texts = append(texts, s.String())
	}
	return texts
}

// Job is some consecutive seeds of one variant.
type Job struct {
	// ID is its index in [Plan.Jobs].
	ID int `json:"id"`
	// Variant is an index into [Plan.Variants].
	Variant   int    `json:"variant"`
	FirstSeed uint64 `json:"first_seed"`
	Runs      int    `json:"runs"`
}

// Jobs cuts the plan up. All variants of some seeds come before the next seeds, so that a sweep that is
// stopped early has pairs to compare.
func (p *Plan) Jobs() (jobs []Job) {
	const (
		enoughJobs = 100 // for each variant, to keep every core busy
		largest    = 25  // runs in a job
	)
	size := min(max(p.Runs/enoughJobs, 1), largest)
	for done := 0; done < p.Runs; done += size {
		for variant := range p.Variants {
			jobs = append(jobs, Job{
				ID:        len(jobs),
				Variant:   variant,
				FirstSeed: p.FirstSeed + uint64(done),
				Runs:      min(size, p.Runs-done),
			})
		}
	}
	return jobs
}

func (p *Plan) lastSeed() uint64 { return p.FirstSeed + uint64(p.Runs-1) }

// Validate checks all that it can without the features.
func (p *Plan) Validate() error {
	switch {
	case p.Runs < 1 || len(p.Variants) < 1:
		return fmt.Errorf("a sweep needs at least one run; give --runs a number such as 200")
	case p.Runs > mostRuns/len(p.Variants):
		return fmt.Errorf("%d runs for each of %d variants are more than the %d that a sweep may have; ask for fewer",
			p.Runs, len(p.Variants), mostRuns)
	case p.FirstSeed > math.MaxUint64-uint64(p.Runs-1):
		return fmt.Errorf("%d seeds from %d go past the largest; give a lower --seed", p.Runs, p.FirstSeed)
	}
	for _, variant := range p.Variants {
		if command := p.Command(variant, p.FirstSeed); !utf8.ValidString(command) {
			return fmt.Errorf("%q is not UTF-8; write arguments and values in that encoding", command)
		}
	}
	return nil
}

// Prepare starts a game of each variant, and steps none. It returns the faults of the first that does not
// start, or else the warnings, and gives the experience its full ID.
func (p *Plan) Prepare(catalog *bindings.Catalog) (warnings def.Faults) {
	for _, variant := range p.Variants {
		game, faults := catalog.Start(p.game(variant, p.FirstSeed))
		if game == nil {
			variant.explainRanges(faults)
			return faults
		}
		p.Experience = game.World().Experience().ID
		for _, f := range faults {
			if !slices.ContainsFunc(warnings, func(known *def.Fault) bool { return known.Error() == f.Error() }) {
				warnings = append(warnings, f)
			}
		}
	}
	return warnings
}

func (p *Plan) game(variant Variant, seed uint64) bindings.GameConfig {
	return bindings.GameConfig{Experience: p.Experience, With: p.With, Args: p.Args, Vary: variant.texts(), Seed: seed}
}
