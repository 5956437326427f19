package room

import (
	"bytes"
	"errors"
	"io"
	"sync"

	"github.com/lyrebird/lyrebird/bindings"
)

// recordedGame is a game with what the room keeps about it.
type recordedGame struct {
	game      *bindings.Game
	recording *recordingBuffer
	// content is what the game was last started with or reloaded to. It is nil for one that came from a replay.
	content *content
	faults  *scriptFaults
}

// goLive makes a game the one that is played, in place of the last. Only a playground keeps its recording in memory, and a
// game that neither that nor the host wants recorded stops recording.
func (r *Room) goLive(next recordedGame) {
	r.live.finishRecording()
	r.live = next
	r.lootHistory.moveTo(next.game.World())
	var output io.WriteCloser
	if r.config.Record != nil {
		output = r.config.Record(next.game.World().Experience())
	}
	if output != nil {
		next.recording.copyTo(output, r.isPlayground())
	} else if !r.isPlayground() {
		next.finishRecording()
	}
}

// Recording returns the live game's recording so far, or its first 64 MB, for any goroutine to read. It is nil unless the
// room is a playground with a game, since no other keeps one in memory.
func (r *Room) Recording() io.Reader {
	if !r.isPlayground() || r.live.game == nil {
		return nil
	}
	end, err := r.live.game.RecordingEnd()
	data, full := r.live.recording.contents()
	if err != nil || full {
		end = nil // without its end it is a recording that was cut short, which still replays
	}
	return io.MultiReader(bytes.NewReader(data), bytes.NewReader(end))
}

// finishRecording completes the recording, if there is a game.
func (g recordedGame) finishRecording() {
	if g.game != nil {
		_ = g.game.StopRecording() // a failure to write was reported when it happened
		g.recording.closeOutput()
	}
}

// maxRecording bounds a recording in memory, in bytes.
const maxRecording = 64 << 20

// recordingBuffer takes a game's recording into memory, and passes it on to the host if that wants it. A game also writes
// to it from a timer's goroutine.
type recordingBuffer struct {
	mutex sync.Mutex
	// data is only appended to, so what has been handed out stays valid.
	data []byte
	// full is set once data takes no more.
	full bool
	// output is nil unless the host is taking a copy.
	output io.WriteCloser
}

// Write fails only once neither memory nor the host takes any more, which ends the recording.
func (b *recordingBuffer) Write(frame []byte) (int, error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if len(b.data)+len(frame) > maxRecording {
		b.full = true
	}
	if !b.full {
		b.data = append(b.data, frame...)
	}
	b.passOn(frame)
	if b.full && b.output == nil {
		return 0, errors.New("neither memory nor a file takes any more of it")
	}
	return len(frame), nil
}

// passOn gives up on an output that fails, which the host knows of. The caller holds the mutex.
func (b *recordingBuffer) passOn(data []byte) {
	if b.output == nil {
		return
	}
	if _, err := b.output.Write(data); err != nil {
		b.output = nil
	}
}

// copyTo sends an output all that has been recorded, and all that will be.
func (b *recordingBuffer) copyTo(output io.WriteCloser, keepInMemory bool) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.output = output
	b.passOn(b.data)
	if !keepInMemory {
		b.data = nil
		b.full = true
	}
}

func (b *recordingBuffer) closeOutput() {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if b.output != nil {
		_ = b.output.Close() // the host knows of its own failures
		b.output = nil
	}
}

func (b *recordingBuffer) contents() (data []byte, full bool) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return b.data, b.full
}

func (b *recordingBuffer) isFull() bool {
	_, full := b.contents()
	return full
}
