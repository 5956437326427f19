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

// Read reads a recording. One that stops early is good up to its last whole frame. An error calls the file "it", so the
// caller should name the file first.
func Read(from io.Reader) (*Tape, error) {
	if c, ok := from.(*Copy); ok && c.isUntouched() {
		return c.Tape()
	}

	r := bufio.NewReader(from)
	version, err := readPreamble(r)
	if err != nil {
		return nil, err
	}

	t := &Tape{Version: version, Cut: true}
	var c chain
	for t.Cut {
		number := c.frames
		payload, err := c.open(r)
		if errors.Is(err, errCut) && number > 0 {
			return t, nil
		}
		if err != nil {
			return nil, err
		}
		if err := t.addPayload(payload, c); err != nil {
			return nil, err
		}
	}

	if _, err := r.ReadByte(); err == nil {
		return nil, altered("there is more after its end mark")
	}
	return t, nil
}

// addPayload decodes the frame that a chain has just passed, and adds it to the tape.
func (t *Tape) addPayload(payload []byte, after chain) error {
	number := after.frames - 1
	var f Frame
	if err := decoding.Unmarshal(payload, &f); err != nil {
		return altered("in frame %d, %v", number, err)
	}
	if err := t.countSourceBytes(f.Blobs); err != nil {
		return err
	}
	if err := t.addFrame(&f, number == 0); err != nil {
		return altered("in frame %d, %v", number, err)
	}
	t.advance(&f, payload, len(f.Inputs), after.sum)
	return nil
}

// countSourceBytes refuses blobs that would inflate past the limit, before any of them is inflated.
func (t *Tape) countSourceBytes(blobs []Blob) error {
	for _, b := range blobs {
		t.sourceBytes += min(max(b.Size, 0), mostSourceBytes+1) // a forged size must not overflow the sum
		if t.sourceBytes > mostSourceBytes {
			return oversized("its features are", mostSourceBytes)
		}
	}
	return nil
}

// addFrame checks a frame against those before it, and adds its header and its features to the tape.
func (t *Tape) addFrame(f *Frame, first bool) error {
	if !f.fitsItsPlace(first) {
		return errors.New("the header or a hash is missing or misplaced")
	}
	if err := t.addFeatures(f); err != nil {
		return err
	}
	if first {
		if err := t.addHeader(f); err != nil {
			return err
		}
	}

	// A frame covers a second at most, so that a small file cannot ask for an endless replay.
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
	return nil
}

// fitsItsPlace reports whether a frame has the parts that it must, and none that it may not. Only the first has the
// header, and it has no inputs and no end mark. The first and the last have a hash.
func (f *Frame) fitsItsPlace(first bool) bool {
	if first {
		return f.Header != nil && f.Hash != "" && !f.End && len(f.Inputs) == 0
	}
	return f.Header == nil && (f.Hash != "" || !f.End)
}

// addHeader starts the tape from its first frame.
func (t *Tape) addHeader(f *Frame) error {
	t.Header = *f.Header
	t.First = f.Tick
	t.Last = f.Tick
	if t.TickRate < 1 || t.TickRate > fastestRate {
		return fmt.Errorf("the tick rate is %d", t.TickRate)
	}
	return t.addCatalog(t.Catalog)
}

// addInput checks an input of the frame that reaches to some tick.
func (t *Tape) addInput(in *Input, frameTick int64) error {
	if in.Tick < t.Last || in.Tick > frameTick {
		return fmt.Errorf("an input of tick %d is out of order", in.Tick)
	}
	t.Last = in.Tick

	switch {
	case in.Kind.isCommand():
		_, err := in.Command()
		return err
	case in.Kind == Reload:
		return t.addCatalog(in.Catalog)
	case in.Kind == Console, in.Kind == Toggle:
		return nil
	}
	return fmt.Errorf("an input is of the unknown kind %d", in.Kind)
}

// addFeatures adds a frame's blobs, files and folders. Each may refer only to what the tape has by then.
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

// addCatalog checks a catalog, and makes it the latest.
func (t *Tape) addCatalog(catalog []int) error {
	if _, ok := distinct(t.Folders, catalog, func(f Folder) string { return f.Path }); !ok {
		return errors.New("a feature is missing, or listed twice")
	}
	t.Latest = slices.Clone(catalog)
	return nil
}

// distinct returns the names of the items of a list at some indexes. It also reports whether every index is in range,
// and no two names are the same.
func distinct[T any](list []T, indexes []int, name func(T) string) (map[string]bool, bool) {
	names := map[string]bool{}
	for _, i := range indexes {
		if i < 0 || i >= len(list) {
			return nil, false
		}
		names[name(list[i])] = true
	}
	return names, len(names) == len(indexes)
}
