package room

import (
	"io"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/bindings/internal/recording"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// recordedGame is a game with what the room keeps about it.
type recordedGame struct {
	game      *bindings.Game
	recording *recording.Reel
	// firstTick is where that recording starts.
	firstTick int64
	// content is what the game was last started with or reloaded to. It is nil for one that came from a replay.
	content *content
	faults  *scriptFaults
	pacer   pacer
	// reloadFaults are those that it has as it becomes the live game, which only one from a quick save can.
	reloadFaults def.Faults
	keeping
}

// goLive makes a game the one that is played, in place of the last. Only a playground keeps its recording in memory, and a
// game that neither that nor the host wants recorded stops recording.
func (r *Room) goLive(next recordedGame) {
	r.live.finishRecording()
	r.live = next
	r.collectProfiles() // as they came, before a script has changed them
	r.lootHistory.moveTo(next.game.World())
	var output io.WriteCloser
	if r.config.Record != nil {
		output = r.config.Record(next.game.World().Experience())
	}
	if output != nil {
		next.recording.PassTo(output, r.isPlayground())
	} else if !r.isPlayground() {
		next.finishRecording()
	}
	r.sortKeyframes()
}

// Recording returns the live game's recording so far, or its first 64 MB, for any goroutine to read. It is nil unless the
// room is a playground with a game, since no other keeps one in memory.
func (r *Room) Recording() io.Reader {
	if !r.isPlayground() || r.live.game == nil {
		return nil
	}
	return r.live.copyRecording()
}

// copyRecording returns the game's recording so far.
func (g recordedGame) copyRecording() *recording.Copy {
	end, _ := g.game.RecordingEnd() // without its end it is a recording that was cut short, which still replays
	return g.recording.Copy(end)
}

// finishRecording completes the recording, if there is a game.
func (g recordedGame) finishRecording() {
	if g.game != nil {
		_ = g.game.StopRecording() // a failure to write was reported when it happened
		g.recording.CloseOutput()
	}
}
