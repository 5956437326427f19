package bindings

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/fxamacker/cbor/v2"

	"github.com/lyrebird/lyrebird/bindings/internal/loader"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
)

type bundledLimits struct {
	Repeatable map[string]int64
	CallTime   time.Duration
}

type bundledFolder struct {
	Path, Name string
	BuiltIn    bool
	Files      []bundledFile
}

type bundledFile struct {
	Name, Path, Problem string
	Data                []byte
}

// Paths need not be UTF-8, so text is written as bytes. The options are valid, so there is no error.
var (
	bundleWriter, _ = cbor.EncOptions{Sort: cbor.SortCanonical, String: cbor.StringToByteString}.EncMode()
	bundleReader, _ = cbor.DecOptions{
		ByteStringToString: cbor.ByteStringToStringAllowed, FieldNameByteString: cbor.FieldNameByteStringAllowed, MaxArrayElements: math.MaxInt32,
	}.DecMode()
)

// Bundle returns the catalog as bytes, for [OpenBundle] in another process of the same release: a part for
// its limits, and one for each feature. A feature that has not changed gives the same part.
func (c *Catalog) Bundle() [][]byte {
	limits := bundledLimits{map[string]int64{}, c.features.Limits.CallTime}
	for _, l := range repeatableLimits(new(Limits(c.features.Limits)), new(int64(c.features.MaxEntities))) {
		limits.Repeatable[l.flag] = l.resolved()
	}
	encode := func(part any) []byte {
		data, _ := bundleWriter.Marshal(part) // plain data always encodes
		return data
	}
	parts := [][]byte{encode(limits)}
	plays := c.features.Plays()
	for _, source := range c.features.Sources() {
		folder := bundledFolder{Path: source.Path, Name: source.Name, BuiltIn: source.BuiltIn}
		for _, name := range slices.Sorted(maps.Keys(source.Files)) {
			if !plays(source, name) {
				continue
			}
			file := bundledFile{Name: name, Path: source.Files[name].Path, Data: source.Files[name].Data}
			if err := source.Files[name].Err; err != nil {
				file.Problem = err.Error()
			}
			folder.Files = append(folder.Files, file)
		}
		parts = append(parts, encode(folder))
	}
	return parts
}

// OpenBundle returns the catalog that [Catalog.Bundle] was called on, with its limits and the paths that its
// faults name. It touches no file. Of the config it uses Native, and the limits, which the bundle's must not exceed.
func OpenBundle(parts [][]byte, config Config) (*Catalog, error) {
	if err := sandbox.Verify(); err != nil {
		return nil, err
	}
	native, err := nativesByID(config.Native)
	if err != nil {
		return nil, err
	}
	var theirs bundledLimits
	if len(parts) == 0 || bundleReader.Unmarshal(parts[0], &theirs) != nil {
		return nil, errors.New("the bundle does not begin with its limits; give all its parts, in order")
	}
	limits, maxEntities := config.Limits, int64(config.MaxEntities)
	raised := lowerLimits(&limits, &maxEntities, theirs.Repeatable)
	standard := sandbox.DefaultLimits().CallTime
	own, wanted := cmp.Or(limits.CallTime, standard), cmp.Or(theirs.CallTime, standard)
	if own > 0 && (wanted < 0 || wanted > own) {
		raised = append(raised, fmt.Sprintf("--%s %v", sandbox.LimitCallTime, max(wanted, 0)))
	}
	if len(raised) > 0 {
		return nil, fmt.Errorf("the features come with higher limits than are set here; if you trust them, allow %s", strings.Join(raised, " "))
	}
	limits.CallTime = theirs.CallTime

	var sources []*loader.Source
	for i, part := range parts[1:] {
		var folder bundledFolder
		if err := bundleReader.Unmarshal(part, &folder); err != nil {
			return nil, fmt.Errorf("part %d of the bundle is damaged: %w", i+2, err)
		}
		source := &loader.Source{Path: folder.Path, Name: folder.Name, BuiltIn: folder.BuiltIn, Files: map[string]*loader.File{}}
		for _, file := range folder.Files {
			source.Files[file.Name] = source.NewFile(file.Name, file.Data, file.Problem, sandbox.Limits(limits))
			source.Files[file.Name].Path = file.Path
		}
		if source.Files[loader.EntryFile] == nil {
			return nil, fmt.Errorf("part %d of the bundle has no %s", i+2, loader.EntryFile)
		}
		sources = append(sources, source)
	}
	return &Catalog{features: loader.Carried(sandbox.Limits(limits), int(maxEntities), native).Holding(sources)}, nil
}
