package recording

import (
	"errors"
	"io"
	"slices"
	"sync"
)

// mostReelBytes bounds a recording in memory.
const mostReelBytes = 64 << 20

// Reel takes a [Writer]'s recording into memory, and passes it on to an output if it has one. The zero value is empty. Any
// goroutine may use it.
//
// Each frame points to the one before, so a recording that goes on from the middle of another shares their past, and takes
// no time to begin.
type Reel struct {
	mutex sync.Mutex
	last  *keptFrame
	// full is set once memory takes no more.
	full bool
	// output is nil unless a copy is being taken.
	output io.WriteCloser
}

// keptFrame is a frame with all that a [Tape] needs of it, so that making one decodes nothing. It never changes.
type keptFrame struct {
	before *keptFrame
	// data is as in a file, and after is the place that follows it.
	data  []byte
	after chain
	// frame lacks its inputs, which are only counted. The catalog is that of the last reload among them, if any.
	frame   Frame
	inputs  int
	catalog []int
}

// Write lets a reel stand where a recording's io.Writer does. A Writer knows a reel, and gives it more than bytes.
func (*Reel) Write([]byte) (int, error) {
	return 0, errors.New("a reel takes frames only from a recording.Writer")
}

// add takes a frame. It fails only once neither memory nor an output takes any more, which ends the recording.
func (r *Reel) add(f *Frame, data []byte, after chain) error {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if after.bytes > mostReelBytes {
		r.full = true
	}
	if !r.full {
		r.last = keep(f, data, after, r.last)
	}
	r.passOn(data)
	if r.full && r.output == nil {
		return errors.New("neither memory nor a file takes any more of it")
	}
	return nil
}

func keep(f *Frame, data []byte, after chain, before *keptFrame) *keptFrame {
	k := &keptFrame{before: before, data: data, after: after, frame: *f, inputs: len(f.Inputs)}
	k.frame.Inputs = nil
	for i := range f.Inputs {
		if f.Inputs[i].Kind == Reload {
			k.catalog = f.Inputs[i].Catalog
		}
	}
	return k
}

// all returns the frames up to this one, which may be nil, in order.
func (k *keptFrame) all() []*keptFrame {
	if k == nil {
		return nil
	}
	frames := make([]*keptFrame, 0, k.after.frames)
	for ; k != nil; k = k.before {
		frames = append(frames, k)
	}
	slices.Reverse(frames)
	return frames
}

func (r *Reel) startAfter(last *keptFrame) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.last = last
}

// lastIfWhole returns the last frame, or nil if memory lacks some that were written.
func (r *Reel) lastIfWhole() *keptFrame {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.full {
		return nil
	}
	return r.last
}

// MarkAt returns the mark of the frames so far. It reports whether memory has them all, and they have come to a tick and not ended.
func (r *Reel) MarkAt(tick int64) (Mark, bool) {
	last := r.lastIfWhole()
	if last == nil || last.frame.Tick != tick || last.frame.End {
		return Mark{}, false
	}
	return last.after.mark(), true
}

// IsFull reports whether memory takes no more.
func (r *Reel) IsFull() bool {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.full
}

// Copy returns what is in memory now, followed by an end from [Writer.Ending]. Without that, or if the reel is full, it is a
// recording that was cut short, which still replays.
func (r *Reel) Copy(end []byte) *Copy {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.full {
		end = nil
	}
	return newCopy(r.last, end)
}

// PassTo sends an output all that has been recorded, and all that will be.
func (r *Reel) PassTo(output io.WriteCloser, keepInMemory bool) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	var data []byte
	for _, k := range r.last.all() {
		data = append(data, k.data...)
	}
	r.output = output
	r.passOn(data)
	if !keepInMemory {
		r.last = nil
		r.full = true
	}
}

// passOn gives up on an output that fails, which its owner knows of. The caller holds the mutex.
func (r *Reel) passOn(data []byte) {
	if r.output == nil {
		return
	}
	if _, err := r.output.Write(data); err != nil {
		r.output = nil
	}
}

// CloseOutput closes the output, if there is one.
func (r *Reel) CloseOutput() {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.output != nil {
		_ = r.output.Close() // its owner knows of its failures
		r.output = nil
	}
}
