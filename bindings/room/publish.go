package room

import (
	"github.com/lyrebird/lyrebird/bindings/internal/mirror"
	"github.com/lyrebird/lyrebird/bindings/internal/protocol"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// flush runs the commands that need no tick, and tells the clients whatever has changed.
func (r *Room) flush() {
	if r.past == nil {
		r.game.World().Flush()
	}
	r.readEvents()
	r.publish(false)
}

// flushIfPaused leaves the news to the next frame, if one is coming. So however often players ask for
// something, the others get no more messages.
func (r *Room) flushIfPaused() {
	if r.status.Paused {
		r.flush()
	}
}

// readEvents passes the latest events of the game on show to all that follow them. It must come before the next tick.
func (r *Room) readEvents() {
	events := r.game.World().Events()
	r.mirror.Add(events, r.isPlayground())
	if r.isPlayground() {
		r.noteScriptFaults(events)
	}
	if r.past != nil {
		return // the host has had them
	}
	if r.isPlayground() {
		r.lootHistory.follow(r.game.World())
	}
	r.reportEvents(events)
	r.reportFaults(r.game.Warnings())
}

// publish sends the clients what has changed. If the game has ticked they get a frame even if nothing else has.
func (r *Room) publish(ticked bool) {
	r.checkSeats()
	r.sendFrame(protocol.ReasonContent, ticked)
}

// sendFrame sends what has changed in the world. A snapshot, if one is needed, gives the reason.
func (r *Room) sendFrame(reason protocol.SnapshotReason, ticked bool) {
	frame := r.mirror.Frame()
	if frame.Rebuilt {
		r.refreshAssets()
		for _, c := range r.clients {
			r.sendSnapshot(reason, c)
		}
	}
	// A client with a low rate waits for its turn only while the game runs on as it was.
	r.refreshStatus()
	isForAll := !ticked || r.status.Paused || r.status != r.sent.status
	for _, c := range r.clients {
		isDue := c.feed.takeTurn(r.frameTime) || isForAll
		message, hasNews := frame.Tell(&c.feed.Feed, r.viewerOf(c), isDue)
		if hasNews || isDue && ticked {
			c.send(message)
		}
		r.sendOverlays(c, frame)
	}
	r.reportScreenFaults()
	r.watchShapes()
	r.sendStatus()
}

// viewerOf returns nil for a spectator.
func (r *Room) viewerOf(c *Client) *mirror.Viewer {
	if c.seat == nil {
		return nil
	}
	if r.status.Paused {
		c.seat.viewer.RenderAtOnce() // there may be no later frame
	}
	return &c.seat.viewer
}

// refreshStatus sets the parts of the status that follow from the game on show.
func (r *Room) refreshStatus() {
	r.status.Finished = r.game.World().Finished()
	r.status.Replay = r.past != nil
}

// sendStatus sends the status, if it has changed.
func (r *Room) sendStatus() {
	r.refreshStatus()
	if r.status != r.sent.status {
		r.sent.status = r.status
		r.sendToAll(protocol.Encode(&r.status))
	}
}

func (r *Room) sendSnapshot(reason protocol.SnapshotReason, c *Client) {
	header := &protocol.SnapshotHeader{Reason: reason, Game: r.games, Showing: r.showing(), Assets: r.sent.assets}
	if c.designer {
		header.Seed = &r.setup.Seed
		header.Args = &protocol.Data{Table: r.game.World().Args()}
	}
	if c.designer && r.past != nil && reason == protocol.ReasonStart {
		header.LeadUp = r.past.leadUp.events
	}
	var player def.Entity
	if c.seat != nil {
		c.seat.resetViewer()
		player = c.seat.player
	}
	c.send(r.mirror.Snapshot(&c.feed.Feed, player, header))
	c.send(protocol.Encode(&r.sent.status))
}

func (r *Room) sendToAll(message []byte) {
	for _, c := range r.clients {
		c.send(message)
	}
}

func (r *Room) sendToDesigners(message []byte) {
	for _, c := range r.clients {
		if c.designer {
			c.send(message)
		}
	}
}
