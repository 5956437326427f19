package recording

import (
	"bytes"
	"io"
	"sync"
)

// Copy is a [Reel]'s recording at one moment. It reads as a file, but [Read] makes its tape without reading it.
type Copy struct {
	last *keptFrame
	end  []byte
	// Tape returns the tape, which it makes once. Any goroutine may call it.
	Tape func() (*Tape, error)
	// file is nil until the first Read.
	file io.Reader
}

func newCopy(last *keptFrame, end []byte) *Copy {
	c := &Copy{last: last, end: end}
	c.Tape = sync.OnceValues(c.makeTape)
	return c
}

// Read implements io.Reader.
func (c *Copy) Read(into []byte) (int, error) {
	if c.file == nil {
		var parts []io.Reader
		for _, k := range c.last.all() {
			parts = append(parts, bytes.NewReader(k.data))
		}
		c.file = io.MultiReader(append(parts, bytes.NewReader(c.end))...)
	}
	return c.file.Read(into)
}

func (c *Copy) isUntouched() bool { return c.file == nil }

// Has is [Tape.Has].
func (c *Copy) Has(m Mark) bool {
	t, err := c.Tape()
	return err == nil && t.Has(m)
}

// makeTape checks nothing of the kept frames, since a writer of this process made them.
func (c *Copy) makeTape() (*Tape, error) {
	frames := c.last.all()
	if len(frames) == 0 {
		return nil, errCut
	}

	first := &frames[0].frame
	t := &Tape{
		Header:      *first.Header,
		Version:     Version,
		First:       first.Tick,
		Latest:      first.Header.Catalog,
		Checks:      make([]Check, 0, len(frames)),
		inputFrames: make([]inputFrame, 0, len(frames)),
		sums:        make([]uint32, 0, len(frames)),
	}
	for _, k := range frames {
		t.addKept(k)
	}
	if c.end == nil {
		return t, nil
	}

	after := c.last.after
	after.advance(payloadOf(c.end))
	return t, t.addPayload(payloadOf(c.end), after)
}

func (t *Tape) addKept(k *keptFrame) {
	f := &k.frame
	for _, b := range f.Blobs {
		t.blobs = append(t.blobs, b.content)
	}
	t.Files = append(t.Files, f.Files...)
	t.Folders = append(t.Folders, f.Folders...)
	if k.catalog != nil {
		t.Latest = k.catalog
	}

	var payload []byte
	if k.inputs > 0 {
		payload = payloadOf(k.data)
	}
	t.advance(f, payload, k.inputs, k.after.sum)
}
