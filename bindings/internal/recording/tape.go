package recording

import "sort"

// Tape is a recording that has been read and found sound. It never changes.
type Tape struct {
	Header
	// Version is that of its format.
	Version uint32
	// First and Last are the ticks at which it starts and stops.
	First, Last int64
	// Checks are in order. The first is of the start, and each other follows a tick.
	Checks []Check
	// End is the check that follows the last inputs, unless the tape is Cut.
	End Check
	// Cut is set if it has no end mark.
	Cut bool

	// Files and Folders are those of all the frames. A catalog is a list of indexes of folders.
	Files   []File
	Folders []Folder
	// Latest is the catalog of the last reload, or else of the start.
	Latest []int

	// blobs are inflated, and sourceBytes is their total size.
	blobs       [][]byte
	sourceBytes int64
	// inputFrames are the frames that hold inputs, of which there are inputCount in all.
	inputFrames []inputFrame
	inputCount  int
	// sums has the checksum of the chain after each frame, but for an end mark that adds nothing to the game.
	sums []uint32
}

// inputFrame keeps its inputs undecoded, as which they take far less room.
type inputFrame struct {
	payload []byte
	// before counts the inputs of earlier frames.
	before int
}

// Mark stands for the first frames of a recording, and so for a game up to some moment. The zero value is in no recording.
type Mark struct {
	frames int
	sum    uint32
}

// Mark returns the mark of all that the tape's game was given.
func (t *Tape) Mark() Mark { return Mark{frames: len(t.sums), sum: t.sums[len(t.sums)-1]} }

// Has reports whether the tape begins with the frames of a mark.
func (t *Tape) Has(m Mark) bool {
	return m.frames > 0 && m.frames <= len(t.sums) && t.sums[m.frames-1] == m.sum
}

// advance takes in the time, the check and the inputs of a sound frame. The sum is the chain's after it.
func (t *Tape) advance(f *Frame, payload []byte, inputs int, sum uint32) {
	onlyEnds := f.End && inputs == 0 && f.Tick == t.Last
	if !onlyEnds {
		t.sums = append(t.sums, sum)
	}
	if inputs > 0 {
		t.inputFrames = append(t.inputFrames, inputFrame{payload: payload, before: t.inputCount})
		t.inputCount += inputs
	}

	t.Last = f.Tick
	t.Cut = !f.End
	if f.End {
		t.End = f.check()
	} else if f.Hash != "" {
		t.Checks = append(t.Checks, f.check())
	}
}

// ChecksUpTo counts the Checks of a tick and of those before it.
func (t *Tape) ChecksUpTo(tick int64) int {
	return sort.Search(len(t.Checks), func(i int) bool { return t.Checks[i].Tick > tick })
}

// Check is the sums that a replay must come to.
type Check struct {
	Tick int64
	// Few checks have a Checksum.
	Hash, Checksum string
	// Unrepeatable is set if by then a script was stopped by a limit that depends on the machine.
	Unrepeatable bool
}

// check returns what a frame says of the world. Its Hash may be empty.
func (f *Frame) check() Check {
	return Check{Tick: f.Tick, Hash: f.Hash, Checksum: f.Checksum, Unrepeatable: f.Unrepeatable}
}

// setCheck is the inverse of check.
func (f *Frame) setCheck(c Check) {
	f.Tick = c.Tick
	f.Hash = c.Hash
	f.Checksum = c.Checksum
	f.Unrepeatable = c.Unrepeatable
}

// Data returns the content of a file, which the caller must not change.
func (t *Tape) Data(f File) []byte { return t.blobs[f.Blob] }

// Cursor is a place among the inputs of a tape.
type Cursor struct {
	// Index counts the inputs that were passed.
	Index int
	// inputs is what is left of the frame that was decoded last, and frames are those after it.
	inputs []Input
	frames []inputFrame
}

// Rewind returns a cursor at the first input.
func (t *Tape) Rewind() *Cursor { return &Cursor{frames: t.inputFrames} }

// Seek returns a cursor that has passed some inputs, which the tape must have. It decodes one frame at most.
func (t *Tape) Seek(index int) *Cursor {
	at := sort.Search(len(t.inputFrames), func(i int) bool { return t.inputFrames[i].before > index }) - 1
	if at < 0 {
		return t.Rewind()
	}
	c := &Cursor{Index: t.inputFrames[at].before, frames: t.inputFrames[at:]}
	for c.Index < index {
		c.Peek()
		c.Pass()
	}
	return c
}

// Peek returns the next input, or nil.
func (c *Cursor) Peek() *Input {
	if len(c.inputs) == 0 {
		if len(c.frames) == 0 {
			return nil
		}
		var f Frame
		_ = decoding.Unmarshal(c.frames[0].payload, &f) // it is known to be sound
		c.inputs = f.Inputs
		c.frames = c.frames[1:]
	}
	return &c.inputs[0]
}

// Pass moves past the input that Peek returned.
func (c *Cursor) Pass() {
	c.inputs = c.inputs[1:]
	c.Index++
}
