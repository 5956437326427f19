package server

import (
	"errors"
	"sync"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/recordfile"
)

// longestTape bounds a recording in memory.
const longestTape = 64 << 20

// tape takes a game's recording: into memory, and once it has a file, to the spool too. It never waits for a disk.
type tape struct {
	mutex sync.Mutex
	// data is only appended to. Once closed, it is a recording that was cut short.
	data   []byte
	closed bool
	file   *recordfile.File
	spool  *spool
}

func (t *tape) Write(frame []byte) (int, error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.closed = t.closed || len(t.data)+len(frame) > longestTape; !t.closed {
		t.data = append(t.data, frame...)
	}
	if t.file != nil && !t.spool.add(t.file, frame) {
		t.file = nil
	}
	if t.closed && t.file == nil {
		return 0, errors.New("neither memory nor a file takes any more of it")
	}
	return len(frame), nil
}

// copyTo sends a file all that has been recorded, and all that will be.
func (t *tape) copyTo(s *spool, file *recordfile.File, keepInMemory bool) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if s.add(file, t.data) {
		t.spool, t.file = s, file
	}
	if !keepInMemory {
		t.data, t.closed = nil, true
	}
}

func (t *tape) isFull() bool {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return t.closed
}

// take is a game with its recording.
type take struct {
	game *bindings.Game
	tape *tape
	// content is what the game was last started with or reloaded to. It is nil for one that came from a replay.
	content *content
	faults  *scriptFaults
}

// recording returns the parts of the game's recording so far. Any goroutine may read them.
func (k take) recording() [][]byte {
	end, err := k.game.RecordingEnd()
	k.tape.mutex.Lock()
	defer k.tape.mutex.Unlock()
	if err != nil || k.tape.closed {
		end = nil
	}
	return [][]byte{k.tape.data, end}
}

// finish completes the recording, if there is a game.
func (k take) finish() {
	if k.game == nil {
		return
	}
	_ = k.game.StopRecording() // the tape's failures have been told
	k.tape.mutex.Lock()
	defer k.tape.mutex.Unlock()
	if k.tape.file != nil {
		k.tape.spool.add(k.tape.file, nil)
		k.tape.file = nil
	}
}

// goLive makes a game the one that is played, in place of the last, and gives its recording a file if one is wanted.
func (r *room) goLive(k take) {
	r.live.finish()
	r.live = k
	r.lootHistory.moveTo(k.game.World())
	switch x := k.game.World().Experience(); {
	case r.config.Record != "":
		k.tape.copyTo(r.spool, recordfile.Numbered(r.config.Record), r.isPlayground())
	case x.Record:
		k.tape.copyTo(r.spool, recordfile.Fresh(x.ID), r.isPlayground())
	case !r.isPlayground():
		k.finish()
	}
}
