package saved

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"math"
	"reflect"

	"github.com/fxamacker/cbor/v2"
)

// One world always gives the same bytes. Strings are byte strings, since those of Lua need not be UTF-8.
var (
	encoding = must(cbor.EncOptions{
		Sort:          cbor.SortCoreDeterministic,
		ShortestFloat: cbor.ShortestFloat16,
		IndefLength:   cbor.IndefLengthForbidden,
		NaNConvert:    cbor.NaNConvertReject,
		InfConvert:    cbor.InfConvertReject,
		String:        cbor.StringToByteString,
		NilContainers: cbor.NilContainerAsEmpty,
	}.EncMode())

	decoding = must(cbor.DecOptions{
		DupMapKey:             cbor.DupMapKeyEnforcedAPF,
		IndefLength:           cbor.IndefLengthForbidden,
		TagsMd:                cbor.TagsForbidden,
		NaN:                   cbor.NaNDecodeForbidden,
		Inf:                   cbor.InfDecodeForbidden,
		ExtraReturnErrors:     cbor.ExtraDecErrorUnknownField,
		ByteStringToString:    cbor.ByteStringToStringAllowed,
		DefaultByteStringType: reflect.TypeFor[string](),
		FieldNameMatching:     cbor.FieldNameMatchingCaseSensitive,
		MaxArrayElements:      math.MaxInt32,
		MaxMapPairs:           math.MaxInt32,
	}.DecMode())
)

// must is for constructors that fail only if their options are wrong.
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
	if len(file)-headerSize-sha256.Size > largestStored {
		return nil, fmt.Errorf("cannot save: the file would take %d MB, over the limit of 2 GB; lower --max-memory", len(file)>>20)
	}
	return file, nil
}

// Decode reads a file to its end.
func Decode(from io.Reader) (*World, error) {
	body, err := unframe(from)
	if err != nil {
		return nil, err
	}

	w := &World{}
	err = decoding.Unmarshal(body, w)
	if _, unknown := errors.AsType[*cbor.UnknownFieldError](err); unknown {
		return nil, errTooNew
	}
	if err == nil {
		err = w.checkBounds()
	}
	if err != nil {
		return nil, damaged(err.Error())
	}
	return w, nil
}

func damaged(problem string) error {
	return fmt.Errorf("the save is damaged: %s; use an earlier copy", problem)
}

var errTooNew = errors.New("the save holds something that this release does not know; open it with a newer one")
