package cli

import (
	"context"
	"errors"
	"os"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/compare"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/jsonl"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/playback"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/project"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// against is replay --against: it plays a recording under other features, and prints what differs.
func (c *replayCommand) against(in *invocation, recording *bindings.Recording) error {
	if c.Watch {
		return c.watchAgainst(in, recording)
	}
	return c.printComparison(in, c.compare(context.Background(), in.options, recording))
}

// watchAgainst compares again after each save, until a signal. A save abandons the comparison that is under way.
func (c *replayCommand) watchAgainst(in *invocation, recording *bindings.Recording) error {
	if _, err := os.Stat(c.Against); err != nil {
		return cannot("watch", c.Against, err)
	}
	ctx, release := in.untilSignal()
	defer release()
	problems := newWarnings()
	changes, stop := bindings.WatchPaths([]string{c.Against}, problems.add)
	defer stop()

	done, abandon := c.startComparison(ctx, in.options, recording)
	defer func() { abandon() }()
	for in.out.Err() == nil && ctx.Err() == nil {
		select {
		case <-ctx.Done():
		case err := <-problems:
			in.log.Warn(err)
		case <-changes:
			abandon()
			done, abandon = c.startComparison(ctx, in.options, recording)
		case latest := <-done:
			if ctx.Err() != nil {
				return nil
			}
			_ = c.printComparison(in, latest) // the failure is printed, and the next save may cure it
			if !c.JSON {
				in.out.Printf("\n")
			}
			in.out.Flush()
			in.log.Info("watching %s; Ctrl-C stops", c.Against)
		}
	}
	return nil
}

// startComparison compares on another goroutine. Each call has its own channel, so an abandoned result is never read.
func (c *replayCommand) startComparison(ctx context.Context, o *options, r *bindings.Recording) (<-chan comparison, context.CancelFunc) {
	ctx, abandon := context.WithCancel(ctx)
	done := make(chan comparison, 1)
	go func() { done <- c.compare(ctx, o, r) }()
	return done, abandon
}

// comparison is the result of comparing, or why there is none.
type comparison struct {
	result *compare.Result
	err    error
}

func (c *replayCommand) compare(ctx context.Context, o *options, recording *bindings.Recording) comparison {
	changed, err := c.changedFeatures(*o, recording)
	if err != nil {
		return comparison{err: err}
	}
	config := o.replayConfig()
	config.Against = changed
	result, err := compare.Run(ctx, recording, config)
	return comparison{result, err}
}

// changedFeatures opens the folder to compare with. If that is a single feature, the recording supplies the other
// features that were on disk.
func (c *replayCommand) changedFeatures(o options, recording *bindings.Recording) (*bindings.Catalog, error) {
	o.Features = []string{c.Against}
	catalog, err := o.open()
	if err != nil || !project.IsFeature(c.Against) {
		return catalog, err
	}
	recorded, err := playback.Start(recording, o.replayConfig())
	if err != nil {
		return nil, err
	}
	given := catalog.Folders()
	others := map[string]map[string][]byte{}
	for id, folder := range recorded.Game().Catalog().Folders() {
		own, installed := given[id]
		givenOnDisk := installed && !own.BuiltIn
		if !folder.BuiltIn && !givenOnDisk {
			others[id] = folder.Files
		}
	}
	return catalog.With(others)
}

// printComparison prints the differences, or the faults that kept the games from being compared.
func (c *replayCommand) printComparison(in *invocation, done comparison) error {
	if done.err != nil {
		faults, ok := errors.AsType[def.Faults](done.err)
		if !ok {
			faults = def.Faults{{Message: done.err.Error()}}
		}
		return c.printStartFaults(in, faults)
	}
	if c.JSON {
		in.out.Printf("%s\n", jsonl.Encode(struct {
			Kind string `json:"kind"`
			*compare.Result
		}{"comparison", done.result}))
	} else {
		done.result.Write(in.out)
	}
	return nil
}
