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
	mostWaiting = 4096
)

// Writer writes a recording, one frame to each Write. After an error it writes no more. One goroutine
// calls its methods.
type Writer struct {
	mutex sync.Mutex
	out   io.Writer
	chain chain
	shelf shelf
	err   error

	next    Frame
	written int64 // the tick of the last frame
	rate    int64
	alarm   *time.Timer
	waiting bool // next holds news, and the alarm is set
}

// NewWriter writes the start of a game: its header, its features, and its tick and hash by then.
func NewWriter(out io.Writer, header Header, features *loader.Catalog, tick int64, hash string) *Writer {
	w := &Writer{out: out, next: Frame{Header: &header, Tick: tick, Hash: hash}, rate: int64(header.TickRate)}
	w.alarm = time.AfterFunc(longestWait, w.Flush)
	w.mutex.Lock()
	defer w.mutex.Unlock()
	header.Catalog, w.err = w.shelf.add(features, &w.next)
	w.write()
	return w
}

// Add adds an input at the current tick. One that could not be made ends the recording, with its error.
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
		catalog, err := w.shelf.add(features, &w.next)
		w.add(Input{Kind: Reload, Catalog: catalog}, err)
	}
}

func (w *Writer) add(in Input, err error) {
	if w.err = cmp.Or(w.err, err); w.err != nil {
		return
	}
	in.Tick = w.next.Tick
	w.next.Inputs = append(w.next.Inputs, in)
	// A reload or a console line may be what brings the process down.
	if !in.Kind.isCommand() || len(w.next.Inputs) >= mostWaiting {
		w.write()
	} else {
		w.wait()
	}
}

// Stepped notes the end of a tick. The hash may be empty.
func (w *Writer) Stepped(tick int64, hash string, unrepeatable bool) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.next.Tick, w.next.Hash, w.next.Unrepeatable = tick, hash, unrepeatable; hash != "" || tick-w.written >= w.rate {
		w.write()
	} else {
		w.wait()
	}
}

func (w *Writer) wait() {
	if !w.waiting {
		w.waiting = true
		w.alarm.Reset(longestWait)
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
func (w *Writer) Ending(hash string, unrepeatable bool) ([]byte, error) {
	w.Flush()
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.err != nil {
		return nil, w.err
	}
	c := w.chain
	return c.encode(&Frame{Tick: w.next.Tick, Hash: hash, Unrepeatable: unrepeatable, End: true})
}

// Close writes the last frame.
func (w *Writer) Close(hash string, unrepeatable bool) error {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.next.Hash, w.next.Unrepeatable, w.next.End = hash, unrepeatable, true
	w.write()
	return w.err
}

// Err returns what ended the recording early, or nil.
func (w *Writer) Err() error {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return w.err
}

func (w *Writer) write() {
	var data []byte
	if w.err == nil {
		data, w.err = w.chain.encode(&w.next)
	}
	if w.err == nil {
		_, w.err = w.out.Write(data)
	}
	clear(w.next.Inputs)
	w.next, w.written, w.waiting = Frame{Tick: w.next.Tick, Inputs: w.next.Inputs[:0]}, w.next.Tick, false
	w.alarm.Stop()
}

func (c *chain) encode(f *Frame) ([]byte, error) {
	payload, err := encoding.Marshal(f)
	if err = cmp.Or(err, decoding.Wellformed(payload), c.room(int64(len(payload)))); err != nil {
		return nil, err
	}
	return c.seal(payload), nil
}
