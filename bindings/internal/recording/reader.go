package recording

import (
	"bufio"
	"bytes"
	"compress/flate"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"

	"github.com/lyrebird/lyrebird/bindings/internal/loader"
)

// Tape is a recording that has been read and found sound. It never changes.
type Tape struct {
	Header
	// Version is that of its format.
	Version uint32
	// First and Last are the ticks at which it starts and stops.
	First, Last int64
	// Checks are in order. The first is of the start, and unless the tape is Cut the last is of the end.
	Checks []Check
	// Cut is set if it has no end mark.
	Cut bool

	Files   []File
	Folders []Folder
	// Latest is the catalog of the last reload, or else of the start.
	Latest []int

	blobs       [][]byte
	sourceBytes int64
	// reels are the frames that hold inputs, which take far less room undecoded.
	reels [][]byte
}

// Check is a hash that a replay must come to.
type Check struct {
	Tick         int64
	Hash         string
	Unrepeatable bool
}

// Read reads a recording. One that stops early is good up to its last whole frame. An error is a sentence about "it".
func Read(from io.Reader) (*Tape, error) {
	r := bufio.NewReader(from)
	version, err := readPreamble(r)
	if err != nil {
		return nil, err
	}
	t, c := &Tape{Version: version, Cut: true}, chain{}
	for t.Cut {
		payload, err := c.open(r)
		if errors.Is(err, errCut) && c.frames > 0 {
			return t, nil
		} else if err != nil {
			return nil, err
		}
		var f Frame
		if err = decoding.Unmarshal(payload, &f); err == nil {
			if err := t.weigh(f.Blobs); err != nil {
				return nil, err
			}
			err = t.add(&f, c.frames == 1)
		}
		if err != nil {
			return nil, altered("in frame %d, %v", c.frames-1, err)
		}
		if len(f.Inputs) > 0 {
			t.reels = append(t.reels, payload)
		}
	}
	if _, err := r.ReadByte(); err == nil {
		return nil, altered("there is more after its end mark")
	}
	return t, nil
}

func (t *Tape) weigh(blobs []Blob) error {
	for _, b := range blobs {
		if t.sourceBytes += min(max(b.Size, 0), mostSourceBytes+1); t.sourceBytes > mostSourceBytes {
			return oversized("its features are", mostSourceBytes)
		}
	}
	return nil
}

func (t *Tape) add(f *Frame, first bool) error {
	if first != (f.Header != nil) || (first || f.End) && f.Hash == "" || first && (f.End || len(f.Inputs) > 0) {
		return errors.New("the header or a hash is missing or misplaced")
	}
	if err := t.addFeatures(f); err != nil {
		return err
	}
	if first {
		t.Header, t.First, t.Last = *f.Header, f.Tick, f.Tick
		if t.TickRate < 1 || t.TickRate > fastestRate {
			return fmt.Errorf("the tick rate is %d", t.TickRate)
		}
		if err := t.addCatalog(t.Catalog); err != nil {
			return err
		}
	}
	// So a small file cannot ask for an endless replay.
	if f.Tick < max(t.Last, 0) || f.Tick > mostTick || f.Tick > t.Last+int64(t.TickRate) {
		return fmt.Errorf("time jumps from tick %d to %d", t.Last, f.Tick)
	}
	if f.Hash != "" && !first && !f.End && f.Tick == t.Last {
		return errors.New("a hash follows no tick")
	}
	for i := range f.Inputs {
		if err := t.addInput(&f.Inputs[i], f.Tick); err != nil {
			return err
		}
	}
	if t.Last, t.Cut = f.Tick, !f.End; f.Hash != "" {
		t.Checks = append(t.Checks, Check{f.Tick, f.Hash, f.Unrepeatable})
	}
	return nil
}

func (t *Tape) addInput(in *Input, latest int64) (err error) {
	if in.Tick < t.Last || in.Tick > latest {
		return fmt.Errorf("an input of tick %d is out of order", in.Tick)
	}
	switch t.Last = in.Tick; {
	case in.Kind.isCommand():
		_, err = in.Command()
	case in.Kind == Reload:
		err = t.addCatalog(in.Catalog)
	case in.Kind != Console && in.Kind != Toggle:
		err = fmt.Errorf("an input is of the unknown kind %d", in.Kind)
	}
	return err
}

func (t *Tape) addFeatures(f *Frame) error {
	for _, b := range f.Blobs {
		data, err := io.ReadAll(io.LimitReader(flate.NewReader(bytes.NewReader(b.Data)), b.Size+1))
		if err != nil || int64(len(data)) != b.Size {
			return errors.New("a file does not unpack to its size")
		}
		t.blobs = append(t.blobs, data)
	}
	for _, file := range f.Files {
		if !fs.ValidPath(file.Name) || !loader.Loadable(file.Name) || file.Blob < 0 || file.Blob >= len(t.blobs) {
			return fmt.Errorf("%.80q is no file within a feature", file.Name)
		}
		t.Files = append(t.Files, file)
	}
	for _, folder := range f.Folders {
		names, ok := distinct(t.Files, folder.Files, func(f File) string { return f.Name })
		if !ok || !names[loader.EntryFile] || !fs.ValidPath(folder.Path) {
			return fmt.Errorf("%.80q is no feature's folder", folder.Path)
		}
		t.Folders = append(t.Folders, folder)
	}
	return nil
}

func (t *Tape) addCatalog(catalog []int) error {
	if _, ok := distinct(t.Folders, catalog, func(f Folder) string { return f.Path }); !ok {
		return errors.New("a feature is missing, or listed twice")
	}
	t.Latest = slices.Clone(catalog)
	return nil
}

// distinct returns the names of some members of a list, and whether each is in it and has a name of its own.
func distinct[T any](list []T, members []int, name func(T) string) (map[string]bool, bool) {
	names := map[string]bool{}
	for _, i := range members {
		if i < 0 || i >= len(list) {
			return nil, false
		}
		names[name(list[i])] = true
	}
	return names, len(names) == len(members)
}

// Data returns the content of a file, which the caller must not change.
func (t *Tape) Data(f File) []byte { return t.blobs[f.Blob] }

// Cursor is a place among the inputs of a tape.
type Cursor struct {
	// Index counts the inputs that were passed.
	Index  int
	reels  [][]byte
	inputs []Input
}

// Rewind returns a cursor at the first input.
func (t *Tape) Rewind() *Cursor { return &Cursor{reels: t.reels} }

// Peek returns the next input, or nil.
func (c *Cursor) Peek() *Input {
	if len(c.inputs) == 0 {
		if len(c.reels) == 0 {
			return nil
		}
		var f Frame
		_ = decoding.Unmarshal(c.reels[0], &f) // Read has decoded it once
		c.inputs, c.reels = f.Inputs, c.reels[1:]
	}
	return &c.inputs[0]
}

// Pass moves past the input that Peek returned.
func (c *Cursor) Pass() { c.inputs, c.Index = c.inputs[1:], c.Index+1 }
