package room

import (
	"bytes"
	"cmp"
	"slices"
	"sync"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/bindings/internal/protocol"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// content is the installed features at one moment. Any goroutine may use it.
type content struct {
	*bindings.Catalog
	// lobby is the message that lists its experiences, and icons are the assets that it names.
	lobby []byte
	icons []bindings.Asset
	// features checks them all the first time, which takes longer than a tick.
	features func() []bindings.Feature
	// faults are those of the broken ones, without warnings.
	faults func() def.Faults
}

func newContent(catalog *bindings.Catalog) *content {
	c := &content{Catalog: catalog, icons: lobbyIcons(catalog), features: sync.OnceValue(catalog.Features)}
	c.lobby = lobbyMessage(catalog, c.icons)
	c.faults = sync.OnceValue(c.findFaults)
	return c
}

// lobbyMessage lists the experiences that are not unlisted. The first is the default one.
func lobbyMessage(catalog *bindings.Catalog, icons []bindings.Asset) []byte {
	var listed []protocol.Experience
	for _, e := range catalog.Experiences() {
		if e.Unlisted {
			continue
		}
		listed = append(listed, protocol.Experience{
			ID:            e.ID,
			Title:         e.Title,
			Subtitle:      e.Subtitle,
			Description:   e.Description,
			Icon:          e.Icon,
			Default:       len(listed) == 0,
			MaxPlayers:    cmp.Or(e.MaxPlayers, def.DefaultMaxPlayers),
			Args:          protocol.Data{Table: e.Args},
			LoadingScreen: protocol.Data{Table: e.LoadingScreen},
		})
	}
	return protocol.Encode(&protocol.Lobby{Experiences: listed, Assets: describeAssets(icons)})
}

func (c *content) findFaults() def.Faults {
	if !slices.ContainsFunc(c.features(), func(f bindings.Feature) bool { return f.Broken }) {
		return nil // which spares a second check
	}
	return c.Check().WithoutWarnings()
}

func (c *content) faultsOf(feature string) (list []protocol.Fault) {
	for _, fault := range c.faults() {
		if fault.Feature == feature {
			list = append(list, protocol.FaultOf(fault))
		}
	}
	return list
}

// Reload moves the room to a later catalog, such as Catalog.Watch gives. Any goroutine may call it. It queues the reload, and in a
// playground then checks all features, which takes longer than a tick. If they are broken the game goes on as it was.
func (r *Room) Reload(catalog *bindings.Catalog) {
	c := newContent(catalog)
	r.dispatch(func() { r.setContent(c) })
	if r.isPlayground() && !r.closed.Load() {
		_ = c.faults() // so that the room need not wait for the check when a designer asks
	}
}

// setContent takes the features as they are after an edit.
func (r *Room) setContent(c *content) {
	old := r.content
	r.content = c
	r.followAssets()
	if !bytes.Equal(c.lobby, old.lobby) {
		r.sendToAll(c.lobby)
	}
	r.revision++
	r.sortKeyframes()
	defer r.sendHistory()
	if r.pendingStart != nil {
		faults := r.start(*r.pendingStart)
		if !faults.Failed() {
			return
		}
	}
	switch {
	case r.past != nil: // the game reloads when it goes on
		r.reloadFaults = r.predictReloadFaults(old)
		r.logIfNew(r.reloadFaults)
		r.publish(false)
	case r.game != nil:
		r.reloadGame()
	case r.pendingStart == nil:
		r.reloadFaults = c.Check()
		r.logIfNew(r.reloadFaults)
	}
	r.sendFaults()
}

// predictReloadFaults returns what a reload would report, as far as the files alone can tell. Like a reload, it passes
// over a feature that is off and was broken before.
func (r *Room) predictReloadFaults(old *content) (faults def.Faults) {
	active := r.live.game.World().Features()
	for _, f := range r.content.faults() {
		if slices.Contains(active, f.Feature) || !hasFault(old.faults(), f) || hasFault(r.reloadFaults, f) {
			faults = append(faults, f)
		}
	}
	return faults
}

// reloadGame moves the live game, which must be on show, to the latest content.
func (r *Room) reloadGame() {
	r.live.content = r.content
	r.reloadFaults = r.game.Reload(r.content.Catalog)
	r.startProfile()
	r.flush()
}
