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

// bundledLimits is the first part of a bundle.
type bundledLimits struct {
	// Repeatable holds the limits that a recording would, by flag.
	Repeatable map[string]int64
	CallTime   time.Duration
}

// bundledFolder is each later part of a bundle: the files of one feature.
type bundledFolder struct {
	Path, Name string
	BuiltIn    bool
	Files      []bundledFile
}

// bundledFile is one file of a feature. Problem, unless empty, is why it could not be read.
type bundledFile struct {
	Name, Path, Problem string
	Data                []byte
}

// Paths need not be UTF-8, so text is written as bytes. The options are valid, so there is no error.
var (
	bundleEncoding, _ = cbor.EncOptions{Sort: cbor.SortCanonical, String: cbor.StringToByteString}.EncMode()
	bundleDecoding, _ = cbor.DecOptions{
		ByteStringToString:  cbor.ByteStringToStringAllowed,
		FieldNameByteString: cbor.FieldNameByteStringAllowed,
		MaxArrayElements:    math.MaxInt32,
	}.DecMode()
)

// Bundle returns the catalog as bytes, for [OpenBundle] in another process of the same release: a part for
// its limits, and one for each feature. A feature that has not changed gives the same part.
//
// Deprecated: It serves the runner command, and keeps working. A host sends its features' own files, and gives them to
// [Open] in [Config.FS].
func (c *Catalog) Bundle() [][]byte {
	limits := bundledLimits{Repeatable: limitsToStore(c.features), CallTime: c.features.Limits.CallTime}
	parts := [][]byte{encodePart(limits)}

	neededInPlay := c.features.Plays()
	for _, source := range c.features.Sources() {
		parts = append(parts, encodePart(bundleFolder(source, neededInPlay)))
	}
	return parts
}

func encodePart(part any) []byte {
	data, _ := bundleEncoding.Marshal(part) // plain data always encodes
	return data
}

// bundleFolder returns the files of a feature that a game may need, sorted by name.
func bundleFolder(source *loader.Source, neededInPlay func(*loader.Source, string) bool) bundledFolder {
	folder := bundledFolder{Path: source.Path, Name: source.Name, BuiltIn: source.BuiltIn}
	for _, name := range slices.Sorted(maps.Keys(source.Files)) {
		if !neededInPlay(source, name) {
			continue
		}
		file := source.Files[name]
		bundled := bundledFile{Name: name, Path: file.Path, Data: file.Data}
		if file.Err != nil {
			bundled.Problem = file.Err.Error()
		}
		folder.Files = append(folder.Files, bundled)
	}
	return folder
}

// OpenBundle returns the catalog that [Catalog.Bundle] was called on, with its limits and the paths that its
// faults name. It touches no file. Of the config it uses Native, and the limits, which the bundle's must not exceed.
//
// Deprecated: It serves the runner command, and keeps working. A host calls [Open], with the features in [Config.FS].
func OpenBundle(parts [][]byte, config Config) (*Catalog, error) {
	if err := sandbox.Verify(); err != nil {
		return nil, err
	}
	native, err := nativesByID(config.Native)
	if err != nil {
		return nil, err
	}

	var bundled bundledLimits
	if len(parts) == 0 || bundleDecoding.Unmarshal(parts[0], &bundled) != nil {
		return nil, errors.New("the bundle does not begin with its limits; give all its parts, in order")
	}
	limits, err := bundled.within(config)
	if err != nil {
		return nil, err
	}

	var sources []*loader.Source
	for i, part := range parts[1:] {
		number := i + 2 // parts count from 1, and the limits are the first
		var folder bundledFolder
		if err := bundleDecoding.Unmarshal(part, &folder); err != nil {
			return nil, fmt.Errorf("part %d of the bundle is damaged: %w", number, err)
		}
		source := folder.source(limits.Limits)
		if source.Files[loader.EntryFile] == nil {
			return nil, fmt.Errorf("part %d of the bundle has no %s", number, loader.EntryFile)
		}
		sources = append(sources, source)
	}
	return &Catalog{features: limits.emptyCatalog(native).Holding(sources)}, nil
}

// within returns the limits to run a bundle under, or an error if any of them is higher than the host's.
func (b bundledLimits) within(host Config) (*gameLimits, error) {
	limits := newGameLimits(host.Limits, host.MaxEntities)
	neededFlags := limits.lowerTo(b.Repeatable)

	defaultTime := sandbox.DefaultLimits().CallTime
	ownTime := cmp.Or(limits.CallTime, defaultTime)
	wantedTime := cmp.Or(b.CallTime, defaultTime)
	if ownTime > 0 && (wantedTime < 0 || wantedTime > ownTime) {
		neededFlags = append(neededFlags, fmt.Sprintf("--%s %v", sandbox.LimitCallTime, max(wantedTime, 0)))
	}

	if len(neededFlags) > 0 {
		flags := strings.Join(neededFlags, " ")
		return nil, fmt.Errorf("the features come with higher limits than are set here; if you trust them, allow %s", flags)
	}
	limits.CallTime = b.CallTime
	return limits, nil
}

// source returns the folder as if it had been read from disk under some limits.
func (f bundledFolder) source(limits sandbox.Limits) *loader.Source {
	source := &loader.Source{Path: f.Path, Name: f.Name, BuiltIn: f.BuiltIn, Files: map[string]*loader.File{}}
	for _, bundled := range f.Files {
		file := source.NewFile(bundled.Name, bundled.Data, bundled.Problem, limits)
		file.Path = bundled.Path
		source.Files[bundled.Name] = file
	}
	return source
}
