package server

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/jsonl"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// content is the installed features at one moment.
type content struct {
	*bindings.Catalog
	lobby []byte
	// features checks them all, which takes longer than a tick.
	features func() []bindings.Feature
	// faults are those of the broken ones, without warnings.
	faults func() def.Faults
}

func newContent(c *bindings.Catalog) *content {
	var listed jsonl.List
	for _, e := range c.Experiences() {
		if !e.Unlisted {
			listed = append(listed, jsonl.Object{
				"id", e.ID, "title", e.Title, "subtitle", e.Subtitle, "description", e.Description, "icon", e.Icon, "default", len(listed) == 0,
				"max_players", cmp.Or(e.MaxPlayers, def.DefaultMaxPlayers), "args", e.Args, "loading_screen", e.LoadingScreen,
			})
		}
	}
	features := sync.OnceValue(c.Features)
	faults := sync.OnceValue(func() def.Faults {
		if !slices.ContainsFunc(features(), func(f bindings.Feature) bool { return f.Broken }) {
			return nil // which spares a second check
		}
		return c.Check().WithoutWarnings()
	})
	return &content{c, jsonl.Encode(jsonl.Object{"type", "lobby", "experiences", listed}), features, faults}
}

// watch gives a playground its content after each save.
func (r *room) watch(ctx context.Context) (saves chan *content, problems chan error, stop func()) {
	if !r.isPlayground() {
		return nil, nil, func() {}
	}
	ctx, cancel := context.WithCancel(ctx)
	saves, problems = make(chan *content), make(chan error, 16)
	stopWatching := r.content.Watch(func(catalog *bindings.Catalog) {
		c := newContent(catalog)
		select {
		case saves <- c:
			_ = c.faults() // here, so that the room need not wait for the check
		case <-ctx.Done():
		}
	}, func(err error) {
		select {
		case problems <- err:
		default:
		}
	})
	return saves, problems, func() {
		cancel()
		stopWatching()
	}
}

// adopt takes the content of a save.
func (r *room) adopt(c *content) {
	if !bytes.Equal(c.lobby, r.content.lobby) {
		r.broadcast(jsonl.Raw(c.lobby))
	}
	old := r.content
	r.content = c
	r.revision++
	defer r.showHistory()
	if r.awaited != nil && !r.start(*r.awaited).Failed() {
		return
	}
	switch {
	case r.past != nil: // the game reloads when it goes on
		r.reloadFaults = r.faultsOfSave(old)
		r.logIfNew(r.reloadFaults)
	case r.game != nil:
		r.reload()
	case r.awaited == nil:
		r.reloadFaults = c.Check()
		r.logIfNew(r.reloadFaults)
	}
	r.showFaults()
}

// faultsOfSave returns what a reload would report, as far as the files alone can tell. Like a reload, it passes over
// a feature that is off and was broken before.
func (r *room) faultsOfSave(old *content) def.Faults {
	active := r.live.game.World().Features()
	return slices.DeleteFunc(slices.Clone(r.content.faults()), func(f *def.Fault) bool {
		return !slices.Contains(active, f.Feature) && hasFault(old.faults(), f) && !hasFault(r.reloadFaults, f)
	})
}

func (r *room) reload() {
	r.live.content = r.content
	r.reloadFaults = r.game.Reload(r.content.Catalog)
	r.startProfile()
	r.settle()
}
