package room

import (
	"bytes"

	"github.com/lyrebird/lyrebird/bindings/internal/protocol"
)

// showing says what the game on show is. That is the live one until the first seek arrives.
func (r *Room) showing() protocol.Showing {
	switch {
	case r.past == nil || r.past.replay == nil:
		return protocol.ShowingLive
	case r.past.changedTo != nil:
		return protocol.ShowingChanged
	}
	return protocol.ShowingRecorded
}

func (r *Room) historyMessage() []byte {
	history := &protocol.History{Showing: r.showing(), First: r.live.firstTick, Full: r.live.recording.IsFull(), Revision: r.revision}
	if r.past != nil {
		history.Last = &r.past.lastTick
		if r.seeking.running() {
			history.Seeking = &r.past.progress
		}
	}
	if r.quickSave.save != nil {
		history.QuickSave = &r.quickSave.moment
	}
	return protocol.Encode(history)
}

// sendHistory tells the designers about the recording and the quick save, if that has changed.
func (r *Room) sendHistory() {
	if !r.isPlayground() || r.game == nil {
		return
	}
	if message := r.historyMessage(); !bytes.Equal(message, r.sent.history) {
		r.sent.history = message
		r.sendToDesigners(message)
	}
}
