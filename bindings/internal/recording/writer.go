package recording

import (
	"cmp"
	"io"
	"sync"
	"time"

	"github.com/lyrebird/lyrebird/bindings/internal/loader"
)

const (
	// longestWait is how long anything stays unwritten, even if the game is paused or stuck.
	longestWait = 500 * time.Millisecond
	// mostWaiting is how many inputs a frame holds before it is written at once.
	mostWaiting = 4096
)

// Writer writes a recording, with one call of Write for each frame. After an error it writes no more. Only one
// goroutine may call its methods.
type Writer struct {
	// mutex guards all the rest against flushTimer, which runs on a goroutine of its own.
	mutex  sync.Mutex
	out    io.Writer
	chain  chain
	packer packer
	err    error
	// features is the catalog that was packed last, and inputs counts those that were added.
	features *loader.Catalog
	inputs   int

	// next is the frame that is being filled.
	next Frame
	// writtenTick is the tick of the last frame that was written.
	writtenTick int64
	tickRate    int64
	// waiting is set while next holds something new, and flushTimer is running.
	waiting    bool
	flushTimer *time.Timer
}

// NewWriter writes the start of a game: its header, its features, and its tick and sums by then.
func NewWriter(out io.Writer, header Header, features *loader.Catalog, start Check) *Writer {
	w := &Writer{
		out:      out,
		packer:   newPacker(),
		features: features,
		next:     Frame{Header: &header},
		tickRate: int64(header.TickRate),
	}
	w.next.setCheck(start)
	w.flushTimer = time.AfterFunc(longestWait, w.Flush)
	w.mutex.Lock()
	defer w.mutex.Unlock()
	header.Catalog, w.err = w.packer.addCatalog(features, &w.next)
	w.write()
	return w
}

// Add adds an input at the current tick. If the input could not be made, err says why, and ends the recording.
func (w *Writer) Add(in Input, err error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.add(in, err)
}

// AddReload adds a reload, with the files that the recording does not have yet.
func (w *Writer) AddReload(features *loader.Catalog) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.err == nil {
		catalog, err := w.packer.addCatalog(features, &w.next)
		w.features = features
		w.add(Input{Kind: Reload, Catalog: catalog}, err)
	}
}

func (w *Writer) add(in Input, err error) {
	w.err = cmp.Or(w.err, err)
	if w.err != nil {
		return
	}
	in.Tick = w.next.Tick
	w.next.Inputs = append(w.next.Inputs, in)
	w.inputs++

	// A reload or a console line is written at once, since it may be what brings the process down.
	if !in.Kind.isCommand() || len(w.next.Inputs) >= mostWaiting {
		w.write()
	} else {
		w.writeSoon()
	}
}

// Stepped notes the end of a tick. The check may lack its sums.
func (w *Writer) Stepped(check Check) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.next.setCheck(check)

	// A hash ends its frame, and a reader refuses a frame that covers more than a second.
	if check.Hash != "" || check.Tick-w.writtenTick >= w.tickRate {
		w.write()
	} else {
		w.writeSoon()
	}
}

// writeSoon sees that the next frame is written within longestWait.
func (w *Writer) writeSoon() {
	if !w.waiting {
		w.waiting = true
		w.flushTimer.Reset(longestWait)
	}
}

// Flush writes what is waiting.
func (w *Writer) Flush() {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.waiting {
		w.write()
	}
}

// Ending flushes, and returns the frame that would end the recording here.
func (w *Writer) Ending(end Check) ([]byte, error) {
	w.Flush()
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.err != nil {
		return nil, w.err
	}
	last := Frame{End: true}
	end.Tick = w.next.Tick // within a tick, the world's is one that has yet to end
	last.setCheck(end)
	c := w.chain // a copy, since the recording goes on without this frame
	return c.encode(&last)
}

// Close writes the last frame.
func (w *Writer) Close(end Check) error {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	end.Tick = w.next.Tick // as in Ending
	w.next.setCheck(end)
	w.next.End = true
	w.write()
	return w.err
}

// Err returns what ended the recording early, or nil.
func (w *Writer) Err() error {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return w.err
}

// write writes the next frame, unless there has been an error, and begins another. The caller holds the mutex.
func (w *Writer) write() {
	var data []byte
	if w.err == nil {
		data, w.err = w.chain.encode(&w.next)
	}
	if w.err == nil {
		w.err = w.put(data)
	}

	w.writtenTick = w.next.Tick
	clear(w.next.Inputs)
	w.next = Frame{Tick: w.next.Tick, Inputs: w.next.Inputs[:0]}
	w.waiting = false
	w.flushTimer.Stop()
}

// put hands over the bytes of the next frame.
func (w *Writer) put(data []byte) error {
	if reel, ok := w.out.(*Reel); ok {
		return reel.add(&w.next, data, w.chain)
	}
	_, err := w.out.Write(data)
	return err
}
