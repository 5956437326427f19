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

func (c *replayCommand) against(in *invocation, recording *bindings.Recording) error {
	if !c.Watch {
		return c.tellComparison(in, c.compare(context.Background(), in.options, recording))
	}
	if _, err := os.Stat(c.Against); err != nil {
		return cannot("watch", c.Against, err)
	}
	ctx, release := untilSignal()
	defer release()
	problems := newWarnings()
	changes, stop := bindings.WatchPaths([]string{c.Against}, problems.add)
	defer stop()

	// Each round has a channel of its own, so that one which was abandoned is never heard.
	round := func() (<-chan comparison, context.CancelFunc) {
		ctx, abandon := context.WithCancel(ctx)
		done := make(chan comparison, 1)
		go func() { done <- c.compare(ctx, in.options, recording) }()
		return done, abandon
	}
	done, abandon := round()
	defer func() { abandon() }()
	for in.out.Err() == nil && ctx.Err() == nil {
		select {
		case <-ctx.Done():
		case err := <-problems:
			in.log.Warn(err)
		case <-changes:
			abandon()
			done, abandon = round()
		case latest := <-done:
			if ctx.Err() == nil {
				_ = c.tellComparison(in, latest) // it is told, and the next save may cure it
				if !c.JSON {
					in.out.Printf("\n")
				}
				in.out.Flush()
				in.log.Info("watching %s; Ctrl-C stops", c.Against)
			}
		}
	}
	return nil
}

type comparison struct {
	result *compare.Result
	err    error
}

func (c *replayCommand) compare(ctx context.Context, o *options, recording *bindings.Recording) (done comparison) {
	config := o.replayConfig()
	if config.Against, done.err = c.changedFeatures(*o, recording); done.err == nil {
		done.result, done.err = compare.Run(ctx, recording, config)
	}
	return done
}

// changedFeatures opens the folder to compare with. One that is a single feature takes its company from the recording.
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
	given, company := catalog.Folders(), map[string]map[string][]byte{}
	for id, folder := range recorded.Game().Catalog().Folders() {
		if own, installed := given[id]; !folder.BuiltIn && (!installed || own.BuiltIn) {
			company[id] = folder.Files
		}
	}
	return catalog.With(company)
}

func (c *replayCommand) tellComparison(in *invocation, done comparison) error {
	if done.err != nil {
		faults, ok := errors.AsType[def.Faults](done.err)
		if !ok {
			faults = def.Faults{{Message: done.err.Error()}}
		}
		return c.tellStart(in, faults)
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
