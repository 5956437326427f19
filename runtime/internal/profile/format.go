package profile

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"

	"github.com/fxamacker/cbor/v2"
)

// A profile's bytes are the magic, one byte for the format's version, and a CBOR map of a [Record] for each feature.
// docs/formats.md describes them.
const (
	magic         = "LYREPROF"
	formatVersion = 1
)

// Record is what a profile holds for one feature. Its tables stay encoded, so that those of a feature that is not
// installed pass through untouched.
type Record struct {
	// Version is the feature's own number for the layout of Data.
	Version uint64 `cbor:"1,keyasint"`
	Data    []byte `cbor:"2,keyasint"`
	// Defaults are those that Data has been filled from. They tell a key that is new from one that play has removed.
	Defaults []byte `cbor:"3,keyasint,omitempty"`
}

// Strings are byte strings, since those of Lua need not be UTF-8.
var (
	encoding = must(func() cbor.EncOptions {
		options := cbor.CoreDetEncOptions()
		options.String = cbor.StringToByteString
		options.NilContainers = cbor.NilContainerAsEmpty
		return options
	}().EncMode())
	decoding = must(cbor.DecOptions{
		ByteStringToString:    cbor.ByteStringToStringAllowed,
		DefaultByteStringType: reflect.TypeFor[string](),
		DupMapKey:             cbor.DupMapKeyEnforcedAPF,
		ExtraReturnErrors:     cbor.ExtraDecErrorUnknownField,
		IndefLength:           cbor.IndefLengthForbidden,
		TagsMd:                cbor.TagsForbidden,
		NaN:                   cbor.NaNDecodeForbidden,
		Inf:                   cbor.InfDecodeForbidden,
		MaxNestedLevels:       2*deepest + 4,
		MaxArrayElements:      MostBytes,
	}.DecMode())
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Encode returns the bytes of a profile, which are none if it has no records. Equal records give equal bytes.
func Encode(records map[string]Record) []byte {
	if len(records) == 0 {
		return nil
	}
	header := append([]byte(magic), formatVersion)
	return append(header, must(encoding.Marshal(records))...)
}

// Decode is the inverse of Encode. It does not look inside the records' tables.
func Decode(profile []byte) (map[string]Record, error) {
	if len(profile) == 0 {
		return nil, nil
	}
	rest, isProfile := bytes.CutPrefix(profile, []byte(magic))
	if !isProfile || len(rest) == 0 {
		return nil, errors.New("it does not begin as a profile does")
	}
	if rest[0] != formatVersion {
		return nil, fmt.Errorf("it has format %d, and this release of Lyrebird reads format %d", rest[0], formatVersion)
	}

	var records map[string]Record
	err := decoding.Unmarshal(rest[1:], &records)
	if err != nil {
		return nil, fmt.Errorf("it is damaged: %w", err)
	}
	if len(records) == 0 {
		return nil, errors.New("it is damaged: it lists no feature")
	}
	for _, feature := range slices.Sorted(maps.Keys(records)) {
		if records[feature].Version > math.MaxInt32 || len(records[feature].Data) == 0 {
			return nil, fmt.Errorf("it is damaged: the record of %q is malformed", feature)
		}
	}
	return records, nil
}
