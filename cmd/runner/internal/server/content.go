package server

import (
	"bytes"
	"cmp"
	"context"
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
	return &content{c, jsonl.Encode(jsonl.Object{"type", "lobby", "experiences", listed}), sync.OnceValue(c.Features)}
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
			c.features() // here, so that the room need not wait for it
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
	r.content = c
	r.revision++
	defer r.showHistory()
	if r.awaited != nil && !r.start(*r.awaited).Failed() {
		return
	}
	switch {
	case r.past != nil: // the game reloads when it goes on
	case r.game != nil:
		r.reload()
	case r.awaited == nil:
		r.reloadFaults = c.Check()
		r.logIfNew(r.reloadFaults)
	}
	r.showFaults()
}

func (r *room) reload() {
	r.reloadFaults = r.game.Reload(r.content.Catalog)
	r.startProfile()
	r.settle()
}
