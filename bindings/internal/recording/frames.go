package recording

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"strings"
)

// Magic begins every recording, of any version.
const Magic = "LYREBIRD RECORDING\n"

const (
	saveMagic = "LYREBIRD SAVE\n"
	sumBytes  = 4
	// A file's preamble is the magic, the version and a checksum of both.
	preambleBytes = len(Magic) + 4 + sumBytes
	// A frame's head is its number, the length of its payload and a checksum of both. The payload follows, and then
	// the checksum of the chain.
	headBytes = 8 + sumBytes
)

var (
	castagnoli = crc32.MakeTable(crc32.Castagnoli)
	bigEndian  = binary.BigEndian

	errCut = errors.New("it is cut short before the end of its features, so none of it can be played; copy the file again")
)

func altered(format string, args ...any) error {
	return fmt.Errorf("it is altered or damaged: "+format+"; copy the file again", args...)
}

func oversized(what string, limit int) error {
	return fmt.Errorf("it is too large: %s over the limit of %d MB", what, limit>>20)
}

// withSum appends the checksum of some data to it.
func withSum(data []byte) []byte {
	return bigEndian.AppendUint32(data, crc32.Checksum(data, castagnoli))
}

// sumHolds reports whether data ends with the checksum of the rest.
func sumHolds(data []byte) bool {
	body := len(data) - sumBytes
	return crc32.Checksum(data[:body], castagnoli) == bigEndian.Uint32(data[body:])
}

// chain is a place between two frames, for writing or reading the next. Each frame's checksum covers all the payloads
// up to it, so a frame from another recording does not pass.
type chain struct {
	// frames and bytes count what lies before this place, without the preamble.
	frames uint32
	bytes  int64
	sum    uint32
}

// advance moves past a frame.
func (c *chain) advance(payload []byte) {
	c.frames++
	c.bytes += int64(headBytes + len(payload) + sumBytes)
	c.sum = crc32.Update(c.sum, castagnoli, payload)
}

// mark returns that of the frames before this place.
func (c *chain) mark() Mark { return Mark{frames: int(c.frames), sum: c.sum} }

// payloadOf returns the payload within the bytes of a frame that is not the first.
func payloadOf(frame []byte) []byte { return frame[headBytes : len(frame)-sumBytes] }

// checkLength returns an error if the next payload would take its frame, or the file, over the limit.
func (c *chain) checkLength(length int64) error {
	if length > mostFrameBytes {
		return oversized("a frame is", mostFrameBytes)
	}
	if c.bytes+length > mostBytes {
		return oversized("the file is", mostBytes)
	}
	return nil
}

// encode returns the bytes of the next frame, unless a reader would refuse them.
func (c *chain) encode(f *Frame) ([]byte, error) {
	payload, err := encoding.Marshal(f)
	if err != nil {
		return nil, err
	}
	if err := decoding.Wellformed(payload); err != nil {
		return nil, err
	}
	if err := c.checkLength(int64(len(payload))); err != nil {
		return nil, err
	}
	return c.seal(payload), nil
}

// seal returns the bytes of the next frame, after the preamble if it is the first.
func (c *chain) seal(payload []byte) (data []byte) {
	if c.frames == 0 {
		data = withSum(bigEndian.AppendUint32([]byte(Magic), Version))
	}
	head := make([]byte, 0, headBytes)
	head = bigEndian.AppendUint32(head, c.frames)
	head = bigEndian.AppendUint32(head, uint32(len(payload)))
	c.advance(payload)

	data = append(data, withSum(head)...)
	data = append(data, payload...)
	return bigEndian.AppendUint32(data, c.sum)
}

// open returns the payload of the next frame, or errCut where the file ends.
func (c *chain) open(r io.Reader) ([]byte, error) {
	offset := c.bytes + int64(preambleBytes)
	var head [headBytes]byte
	if _, err := io.ReadFull(r, head[:]); err != nil {
		return nil, cutAtEnd(err)
	}
	if !sumHolds(head[:]) {
		if onlyZeros(io.MultiReader(bytes.NewReader(head[:]), io.LimitReader(r, 1<<20))) {
			return nil, errCut // a power cut can leave zeros in place of what was never written
		}
		return nil, altered("the frame at byte %d does not match its checksum", offset)
	}

	number := bigEndian.Uint32(head[:])
	if number != c.frames {
		return nil, altered("its frames are out of order, with number %d at byte %d in place of %d", number, offset, c.frames)
	}
	length := int64(bigEndian.Uint32(head[4:]))
	if err := c.checkLength(length); err != nil {
		return nil, err
	}

	// Memory is taken as the bytes arrive, since the head may claim more than the file holds.
	data, err := io.ReadAll(io.LimitReader(r, length+sumBytes))
	if err != nil || int64(len(data)) < length+sumBytes {
		return nil, cutAtEnd(err)
	}
	payload := data[:length]
	c.advance(payload)
	if c.sum != bigEndian.Uint32(data[length:]) {
		return nil, altered("the frame at byte %d does not match its checksum", offset)
	}
	return payload, nil
}

func onlyZeros(r io.Reader) bool {
	data, err := io.ReadAll(r)
	return err == nil && len(bytes.TrimLeft(data, "\x00")) == 0
}

// cutAtEnd returns the error for a read that came up short: errCut, unless the reader itself failed.
func cutAtEnd(err error) error {
	if err == nil || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errCut
	}
	return err
}

// readPreamble returns the version of the format.
func readPreamble(r io.Reader) (uint32, error) {
	data, err := io.ReadAll(io.LimitReader(r, int64(preambleBytes)))
	switch {
	case err != nil:
		return 0, err
	case len(data) == 0:
		return 0, errors.New("it is empty, and not a recording")
	case bytes.HasPrefix(data, []byte(saveMagic)):
		return 0, errors.New("it is a save, and not a recording; load it with --load")
	case bytes.HasPrefix(data, []byte(strings.TrimSpace(Magic)+"\r")):
		return 0, altered("its line ends were converted, as if it were text")
	case !strings.HasPrefix(Magic, string(data[:min(len(data), len(Magic))])):
		return 0, errors.New("it is not a recording; make one with --record")
	case len(data) < preambleBytes:
		return 0, errCut
	case !sumHolds(data):
		return 0, altered("its version does not match its checksum")
	}

	version := bigEndian.Uint32(data[len(Magic):])
	switch {
	case version > Version:
		return 0, fmt.Errorf("it is from a newer release: its format is version %d, and this release reads up to %d; "+
			"upgrade to play it", version, Version)
	case version == 0:
		return 0, altered("there is no version 0")
	}
	return version, nil
}
