package cli

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"time"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/jsonl"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/report/odds"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/term"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/loot"
)

type lootCommand struct {
	Table   string   `arg:"" help:"The loot table."`
	Luck    float64  `placeholder:"N" help:"The looter's luck (0)."`
	Level   *float64 `placeholder:"N" help:"The level of the drops to which no entry gives one."`
	Tag     []string `placeholder:"TAG" help:"A tag of the looter; repeatable."`
	Weight  []string `placeholder:"KEY=N" sep:"none" help:"Another weight for the entries of a key, item or table; repeatable."`
	Samples count    `placeholder:"N" help:"Also roll it this many times, and show what came up."`
	Seed    uint64   `default:"1" placeholder:"N" help:"The seed of those rolls (1)."`
	In      string   `placeholder:"EXPERIENCE" help:"Use the items and patches of this experience."`
	With    []string `placeholder:"FEATURE" help:"Use those of this feature too; repeatable."`
	JSON    bool     `help:"Print one JSON object."`
}

func (*lootCommand) Help() string {
	return `Examples:

  runner loot monster
  runner loot monster --luck 3 --samples 1000000
  runner loot monster --level 5 --weight weapon=80`
}

func (c *lootCommand) Validate() error {
	if !geom.IsFinite(c.Luck) {
		return errors.New("--luck must be a finite number")
	}
	_, err := c.options()
	return err
}

// options returns what the flags say of the roll.
func (c *lootCommand) options() (def.LootOptions, error) {
	options := def.LootOptions{Luck: c.Luck, Tags: c.Tag, Weights: map[string]float64{}}
	if c.Level != nil {
		if !geom.IsFinite(*c.Level) || *c.Level <= 0 {
			return options, errors.New("--level must be a finite number above zero")
		}
		options.Level = *c.Level
	}
	for _, given := range c.Weight {
		key, number, _ := strings.Cut(given, "=")
		weight, err := strconv.ParseFloat(number, 64)
		if key == "" || err != nil || !geom.IsFinite(weight) || weight < 0 {
			return options, fmt.Errorf("--weight takes KEY=N, with a finite number of zero or more, not %q", given)
		}
		options.Weights[key] = weight
	}
	return options, nil
}

// Run prints the exact odds, and beside them what came up in any samples.
func (c *lootCommand) Run(in *invocation) error {
	catalog, err := in.open()
	if err != nil {
		return err
	}
	options, _ := c.options() // Validate has accepted them
	table, looter, faults := catalog.LootFor(c.Table, bindings.GameConfig{Experience: c.In, With: c.With}, options)
	if err := in.logFaults(faults); err != nil {
		return err
	}
	report := odds.Report{Table: table, Looter: looter, Options: options}
	report.Odds, err = table.Outcomes(looter)
	if err != nil {
		return err
	}
	if c.Samples > 0 {
		report.Sample, err = c.sample(in, table, report.Looter)
		if err != nil {
			return err
		}
	}
	if c.JSON {
		jsonl.Write(in.out, report.Fields())
	} else {
		report.Write(in.out)
	}
	return nil
}

// sample rolls the table --samples times. Once that has taken a second, it shows its progress in tenths.
func (c *lootCommand) sample(in *invocation, table *loot.Table, looter loot.Looter) (*loot.Sample, error) {
	const batch = 1000
	sample := &loot.Sample{}
	random := rand.NewPCG(c.Seed, 0)
	total := int(c.Samples)
	began := time.Now()
	shown := 0
	defer in.log.EndProgress()
	for sample.Rolls < total {
		if err := sample.Add(table, random, looter, min(batch, total-sample.Rolls)); err != nil {
			return nil, err
		}
		tenths := int(10 * float64(sample.Rolls) / float64(total))
		if tenths > shown && time.Since(began) > time.Second {
			shown = tenths
			in.log.Progress("rolling", term.Dim, fmt.Sprintf("%d%% ", 10*tenths))
		}
	}
	return sample, nil
}
