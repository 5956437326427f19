package saved

import (
	"bytes"
	"compress/flate"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
)

// A file is Magic, the version and the length of the body as big-endian 32-bit numbers, the body, and a
// SHA-256 of all that. The body is a World in CBOR, deflated. Every version keeps this frame.
const (
	Magic   = "LYREBIRD SAVE\n"
	Version = 2

	versionOffset = len(Magic)
	lengthOffset  = versionOffset + 4
	headerSize    = lengthOffset + 4
)

const (
	// largestStored bounds the body as it is stored.
	largestStored = math.MaxInt32 - 1<<10
	// A small file must not take all memory to read. So a body of more than largeBody bytes is packed by Huffman's code
	// alone, which shrinks nothing by more than bestRatio, and a reader refuses one that inflates past both.
	largeBody = 256 << 20
	bestRatio = 8
)

var errOversized = errors.New("the save is larger than the limit of 256 MB, and not packed as such a save is; " +
	"it is damaged, or no runner wrote it")

// frame returns the file that holds a body.
func frame(body []byte) []byte {
	header := make([]byte, headerSize)
	copy(header, Magic)
	binary.BigEndian.PutUint32(header[versionOffset:], Version)

	level := flate.BestSpeed
	if len(body) > largeBody {
		level = flate.HuffmanOnly
	}
	buffer := bytes.NewBuffer(header)
	packer := must(flate.NewWriter(buffer, level))
	_, _ = packer.Write(body) // a buffer cannot fail
	_ = packer.Close()

	file := buffer.Bytes()
	binary.BigEndian.PutUint32(file[lengthOffset:], uint32(len(file)-headerSize))
	sum := sha256.Sum256(file)
	return append(file, sum[:]...)
}

// unframe checks a file, and returns its body.
func unframe(from io.Reader) ([]byte, error) {
	header, err := io.ReadAll(io.LimitReader(from, int64(headerSize)))
	err = errors.Join(err, checkHeader(header))
	if err != nil {
		return nil, err
	}
	size, err := storedSize(header)
	if err != nil {
		return nil, err
	}

	// One byte more than is due shows whether the file goes on.
	rest, err := io.ReadAll(io.LimitReader(from, int64(size+sha256.Size+1)))
	if err != nil {
		return nil, err
	}
	if err := checkWhole(append(header, rest...), size); err != nil {
		return nil, err
	}
	return inflate(rest[:size])
}

// checkHeader returns an error unless the first bytes of a file are the whole header of a save.
func checkHeader(header []byte) error {
	start := string(header[:min(len(header), len(Magic))])
	isSave := start == Magic[:len(start)]
	switch {
	case len(header) == 0:
		return errors.New("the file is empty, and not a save; make one with --save")
	case !isSave && bytes.HasPrefix(header, []byte("LYREBIRD REC")):
		return errors.New("the file is a recording, and not a save; play it with runner replay")
	case !isSave:
		return errors.New("the file is not a Lyrebird save; make one with --save")
	case len(header) < headerSize:
		return fmt.Errorf("the save is cut short, at %d bytes; copy it again, or use an earlier copy", len(header))
	}
	return nil
}

// storedSize returns the length of the body that a header announces, if this release can read that body.
func storedSize(header []byte) (int, error) {
	version := binary.BigEndian.Uint32(header[versionOffset:])
	if version > Version {
		return 0, fmt.Errorf("the save has format version %d, and this release reads up to %d; open it with a newer one",
			version, Version)
	}
	size := binary.BigEndian.Uint32(header[lengthOffset:])
	if size > largestStored {
		return 0, errOversized
	}
	return int(size), nil
}

// checkWhole returns an error unless a file has just the length that the size of its body implies, and its checksum.
func checkWhole(file []byte, size int) error {
	sumOffset := headerSize + size
	whole := sumOffset + sha256.Size
	switch {
	case len(file) < whole:
		return fmt.Errorf("the save is cut short, at %d of its %d bytes; copy it again, or use an earlier copy", len(file), whole)
	case len(file) > whole:
		return damaged("it was altered, and goes on after its end")
	case sha256.Sum256(file[:sumOffset]) != [sha256.Size]byte(file[sumOffset:]):
		return damaged("it was altered, and its checksum does not match")
	}
	return nil
}

// inflate unpacks a stored body, but no further than one that frame packed could go.
func inflate(stored []byte) ([]byte, error) {
	most := max(largeBody, bestRatio*int64(len(stored)))
	body, err := io.ReadAll(io.LimitReader(flate.NewReader(bytes.NewReader(stored)), most+1))
	if err != nil {
		return nil, damaged(err.Error())
	}
	if int64(len(body)) > most {
		return nil, errOversized
	}
	return body, nil
}
