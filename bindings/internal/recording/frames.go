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
	// A preamble is the magic, the version and their checksum. A frame's head is its number, its length and theirs.
	preambleBytes = len(Magic) + 4 + sumBytes
	headBytes     = 8 + sumBytes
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

func withSum(data []byte) []byte {
	return bigEndian.AppendUint32(data, crc32.Checksum(data, castagnoli))
}

func sumHolds(data []byte) bool {
	body := len(data) - sumBytes
	return crc32.Checksum(data[:body], castagnoli) == bigEndian.Uint32(data[body:])
}

// chain is the place between two frames. Each frame's checksum covers all the payloads up to it.
type chain struct {
	frames, sum uint32
	bytes       int64
}

func (c *chain) pass(payload []byte) {
	c.frames, c.sum, c.bytes = c.frames+1, crc32.Update(c.sum, castagnoli, payload), c.bytes+int64(headBytes+len(payload)+sumBytes)
}

func (c *chain) room(length int64) error {
	if length > mostFrameBytes {
		return oversized("a frame is", mostFrameBytes)
	}
	if c.bytes+length > mostBytes {
		return oversized("the file is", mostBytes)
	}
	return nil
}

// seal returns the bytes of the next frame, after the preamble if it is the first.
func (c *chain) seal(payload []byte) (data []byte) {
	if c.frames == 0 {
		data = withSum(bigEndian.AppendUint32([]byte(Magic), Version))
	}
	data = append(data, withSum(bigEndian.AppendUint64(nil, uint64(c.frames)<<32|uint64(len(payload))))...)
	c.pass(payload)
	return bigEndian.AppendUint32(append(data, payload...), c.sum)
}

// open returns the payload of the next frame, or errCut where the file ends.
func (c *chain) open(r io.Reader) ([]byte, error) {
	var head [headBytes]byte
	if _, err := io.ReadFull(r, head[:]); err != nil {
		return nil, cutAtEnd(err)
	}
	at, number, length := c.bytes+int64(preambleBytes), bigEndian.Uint32(head[:]), int64(bigEndian.Uint32(head[4:]))
	if !sumHolds(head[:]) {
		if onlyZeros(io.MultiReader(bytes.NewReader(head[:]), io.LimitReader(r, 1<<20))) {
			return nil, errCut // a power cut can leave the space for what was never written
		}
		return nil, altered("the frame at byte %d does not match its checksum", at)
	}
	if number != c.frames {
		return nil, altered("its frames are out of order, with number %d at byte %d in place of %d", number, at, c.frames)
	}
	if err := c.room(length); err != nil {
		return nil, err
	}
	// Memory is taken as the bytes arrive, and not on the word of the head.
	data, err := io.ReadAll(io.LimitReader(r, length+sumBytes))
	if err != nil || int64(len(data)) < length+sumBytes {
		return nil, cutAtEnd(err)
	}
	if c.pass(data[:length]); c.sum != bigEndian.Uint32(data[length:]) {
		return nil, altered("the frame at byte %d does not match its checksum", at)
	}
	return data[:length], nil
}

func onlyZeros(r io.Reader) bool {
	data, err := io.ReadAll(r)
	return err == nil && len(bytes.TrimLeft(data, "\x00")) == 0
}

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
		return 0, fmt.Errorf("it is from a newer release: its format is version %d, and this release reads up to %d; upgrade to play it", version, Version)
	case version == 0:
		return 0, altered("there is no version 0")
	}
	return version, nil
}
