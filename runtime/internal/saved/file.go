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
	"reflect"

	"github.com/fxamacker/cbor/v2"
)

// A file is Magic, the version and the length of the body as big-endian 32-bit numbers, the body, and a
// SHA-256 of all that. The body is a World in CBOR, deflated. Every version keeps this frame.
const (
	Magic   = "LYREBIRD SAVE\n"
	Version = 2
	// largest bounds the body as it is stored.
	largest = math.MaxInt32 - 1<<10
	// A small file must not take all memory to read. So a body that inflates to more than roomy is packed by
	// Huffman's code alone, which shrinks nothing by more than bestRatio.
	roomy     = 256 << 20
	bestRatio = 8

	headerSize = len(Magic) + 8
)

var (
	encoding = must(cbor.EncOptions{
		Sort: cbor.SortCoreDeterministic, ShortestFloat: cbor.ShortestFloat16, IndefLength: cbor.IndefLengthForbidden,
		NaNConvert: cbor.NaNConvertReject, InfConvert: cbor.InfConvertReject,
		String: cbor.StringToByteString, NilContainers: cbor.NilContainerAsEmpty,
	}.EncMode())
	decoding = must(cbor.DecOptions{
		DupMapKey: cbor.DupMapKeyEnforcedAPF, IndefLength: cbor.IndefLengthForbidden, TagsMd: cbor.TagsForbidden,
		NaN: cbor.NaNDecodeForbidden, Inf: cbor.InfDecodeForbidden, ExtraReturnErrors: cbor.ExtraDecErrorUnknownField,
		ByteStringToString: cbor.ByteStringToStringAllowed, DefaultByteStringType: reflect.TypeFor[string](),
		FieldNameMatching: cbor.FieldNameMatchingCaseSensitive, MaxArrayElements: math.MaxInt32, MaxMapPairs: math.MaxInt32,
	}.DecMode())
)

func must[T any](mode T, err error) T {
	if err != nil {
		panic(err)
	}
	return mode
}

// Encode returns the file of a save. It refuses whatever Decode would.
func (w *World) Encode() ([]byte, error) {
	body, err := encoding.Marshal(w)
	if err == nil {
		err = w.checkBounds()
	}
	if err != nil {
		return nil, fmt.Errorf("cannot save: %w", err)
	}
	file := frame(body)
	if len(file)-headerSize-sha256.Size > largest {
		return nil, fmt.Errorf("cannot save: the file would take %d MB, over the limit of 2 GB; lower --max-memory", len(file)>>20)
	}
	return file, nil
}

func frame(body []byte) []byte {
	level := flate.BestSpeed
	if len(body) > roomy {
		level = flate.HuffmanOnly
	}
	file := bytes.NewBuffer(binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32([]byte(Magic), Version), 0))
	packer := must(flate.NewWriter(file, level))
	_, _ = packer.Write(body) // a buffer cannot fail
	_ = packer.Close()
	binary.BigEndian.PutUint32(file.Bytes()[headerSize-4:], uint32(file.Len()-headerSize))
	sum := sha256.Sum256(file.Bytes())
	return append(file.Bytes(), sum[:]...)
}

func damaged(problem string) error {
	return fmt.Errorf("the save is damaged: %s; use an earlier copy", problem)
}

var errTooNew = errors.New("the save holds something that this release does not know; open it with a newer one")

var errOversized = errors.New("the save is larger than the limit of 256 MB, and not packed as such a save is; " +
	"it is damaged, or no runner wrote it")

// Decode reads a file to its end.
func Decode(from io.Reader) (*World, error) {
	body, err := unframe(from)
	if err != nil {
		return nil, err
	}
	w := &World{}
	if err = decoding.Unmarshal(body, w); err == nil {
		err = w.checkBounds()
	}
	if _, ok := errors.AsType[*cbor.UnknownFieldError](err); ok {
		return nil, errTooNew
	} else if err != nil {
		return nil, damaged(err.Error())
	}
	return w, nil
}

// unframe checks a file, and returns its body.
func unframe(from io.Reader) ([]byte, error) {
	file, err := io.ReadAll(io.LimitReader(from, int64(headerSize)))
	if err = errors.Join(err, checkHeader(file)); err != nil {
		return nil, err
	}
	version, size := binary.BigEndian.Uint32(file[len(Magic):]), int(min(binary.BigEndian.Uint32(file[headerSize-4:]), largest+1))
	if version > Version {
		return nil, fmt.Errorf("the save has format version %d, and this release reads up to %d; open it with a newer one", version, Version)
	} else if size > largest {
		return nil, errOversized
	}

	rest, err := io.ReadAll(io.LimitReader(from, int64(size+sha256.Size+1)))
	file, whole := append(file, rest...), headerSize+size+sha256.Size
	switch {
	case err != nil:
		return nil, err
	case len(file) < whole:
		return nil, fmt.Errorf("the save is cut short, at %d of its %d bytes; copy it again, or use an earlier copy", len(file), whole)
	case len(file) > whole:
		return nil, damaged("it was altered, and goes on after its end")
	case sha256.Sum256(file[:headerSize+size]) != [sha256.Size]byte(file[headerSize+size:]):
		return nil, damaged("it was altered, and its checksum does not match")
	}
	most := max(roomy, bestRatio*int64(size))
	body, err := io.ReadAll(io.LimitReader(flate.NewReader(bytes.NewReader(rest[:size])), most+1))
	if err != nil {
		return nil, damaged(err.Error())
	} else if int64(len(body)) > most {
		return nil, errOversized
	}
	return body, nil
}

func checkHeader(header []byte) error {
	switch magic := string(header[:min(len(header), len(Magic))]); {
	case len(header) == 0:
		return errors.New("the file is empty, and not a save; make one with --save")
	case magic != Magic[:len(magic)] && bytes.HasPrefix(header, []byte("LYREBIRD REC")):
		return errors.New("the file is a recording, and not a save; play it with runner replay")
	case magic != Magic[:len(magic)]:
		return errors.New("the file is not a Lyrebird save; make one with --save")
	case len(header) < headerSize:
		return fmt.Errorf("the save is cut short, at %d bytes; copy it again, or use an earlier copy", len(header))
	}
	return nil
}
