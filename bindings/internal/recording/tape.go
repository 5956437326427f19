package recording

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
	// inputFrames are the payloads of the frames that hold inputs, which take far less room undecoded.
	inputFrames [][]byte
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
	// inputs is what is left of the frame that was decoded last, and frames holds the payloads of those after it.
	inputs []Input
	frames [][]byte
}

// Rewind returns a cursor at the first input.
func (t *Tape) Rewind() *Cursor { return &Cursor{frames: t.inputFrames} }

// Peek returns the next input, or nil.
func (c *Cursor) Peek() *Input {
	if len(c.inputs) == 0 {
		if len(c.frames) == 0 {
			return nil
		}
		var f Frame
		_ = decoding.Unmarshal(c.frames[0], &f) // Read has decoded it once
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
