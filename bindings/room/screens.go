package room

import (
	"fmt"
	"slices"

	"github.com/lyrebird/lyrebird/bindings/internal/protocol"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// click leaves it to the world to say whether the screen allows it, since earlier clicks may change that.
func (r *Room) click(c *Client, q *protocol.Click) error {
	switch q.Value.(type) {
	case nil, bool, float64, string:
	default:
		return protocol.Fail(protocol.CodeMalformed, `the field "value" needs true or false, a number or text`)
	}
	if q.Key == "" {
		return protocol.Fail(protocol.CodeMalformed, `the field "key" is empty; give that of a node`)
	}
	if err := r.checkScreen(q.Screen); err != nil {
		return err
	}
	return r.queueLimited(c, runtime.Command{Kind: runtime.Click, Name: q.Screen, Payload: plain.Of("key", q.Key, "value", q.Value)})
}

func isClick(c runtime.Command) bool { return c.Kind == runtime.Click }

func (r *Room) closeScreen(c *Client, q *protocol.Close) error {
	if err := r.checkScreen(q.Screen); err != nil {
		return err
	}
	return r.queueLimited(c, runtime.Command{Kind: runtime.Close, Name: q.Screen})
}

// checkScreen refuses a screen that no feature has, for which the world would report a fault.
func (r *Room) checkScreen(id string) error {
	for _, f := range r.game.World().FeatureDefinitions() {
		if slices.ContainsFunc(f.Screens, func(s *def.Screen) bool { return s.ID == id }) {
			return nil
		}
	}
	return fmt.Errorf("there is no screen %.80q; use the id of one that is open", id)
}

func (r *Room) sendMessage(c *Client, q *protocol.Send) error {
	command, err := r.mirror.Message(&c.feed.Feed, c.seat.player, q.Message, q.Fields)
	if err != nil {
		return err
	}
	return r.queueLimited(c, command)
}

var errTooMany = fmt.Errorf("too many clicks and messages; send at most %d a second", clicksPerSecond)

// queueLimited keeps a click or a message for the next tick, unless the player is flooding. Each one runs scripts.
func (r *Room) queueLimited(c *Client, command runtime.Command) error {
	if !c.seat.clicks.AllowN(r.config.Now(), 1) {
		return errTooMany
	}
	return c.seat.queue(command)
}

// reportScreenFaults passes on the faults that screens have had while they were rendered for clients.
func (r *Room) reportScreenFaults() {
	faults := r.mirror.ScreenFaults()
	if len(faults) == 0 || r.showing() == protocol.ShowingRecorded {
		return
	}
	r.reportFaults(faults)
	if !r.isPlayground() {
		return
	}
	for _, fault := range faults {
		r.shownScriptFaults().add(fault)
	}
	r.sendScriptFaults()
}
