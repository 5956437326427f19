package recording

import (
	"bytes"
	"compress/flate"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"weak"

	"github.com/lyrebird/lyrebird/bindings/internal/loader"
)

// shelf is the features that a recording has so far, each with its index. It keeps no old version alive.
type shelf struct {
	blobs   map[[sha256.Size]byte]int
	files   map[weak.Pointer[loader.File]]int
	folders map[folderKey]int
	aliases aliases
	bytes   int64
	packer  *flate.Writer
}

// folderKey tells folders apart. The files that a game needs of one can change while it does not, if another
// feature begins to load one of them.
type folderKey struct {
	source weak.Pointer[loader.Source]
	names  string
}

// add puts in a frame what is new in a catalog, and returns the catalog's folders.
func (s *shelf) add(c *loader.Catalog, frame *Frame) (catalog []int, err error) {
	if s.blobs == nil {
		s.blobs, s.files, s.folders = map[[sha256.Size]byte]int{}, map[weak.Pointer[loader.File]]int{}, map[folderKey]int{}
		s.aliases = aliases{}
	}
	plays := c.Plays()
	for _, source := range c.Sources() {
		names := slices.DeleteFunc(slices.Sorted(maps.Keys(source.Files)), func(name string) bool { return !plays(source, name) })
		key := folderKey{weak.Make(source), strings.Join(names, "\x00")}
		catalog = append(catalog, intern(s.folders, key, func() {
			folder := Folder{Path: s.aliases.of(source), Name: source.Name, BuiltIn: source.BuiltIn}
			for _, name := range names {
				folder.Files = append(folder.Files, s.addFile(name, source.Files[name], frame))
			}
			frame.Folders = append(frame.Folders, folder)
		}))
	}
	if s.packer = nil; s.bytes > mostSourceBytes {
		return nil, oversized("its features are", mostSourceBytes)
	}
	return catalog, nil
}

func (s *shelf) addFile(name string, f *loader.File, frame *Frame) int {
	return intern(s.files, weak.Make(f), func() {
		file := File{Name: name, Blob: intern(s.blobs, sha256.Sum256(f.Data), func() { frame.Blobs = append(frame.Blobs, s.pack(f.Data)) })}
		if f.Err != nil {
			file.Problem = f.Err.Error()
		}
		frame.Files = append(frame.Files, file)
	})
}

func (s *shelf) pack(data []byte) Blob {
	var packed bytes.Buffer
	if s.packer == nil {
		s.packer = must(flate.NewWriter(nil, flate.DefaultCompression))
	}
	s.packer.Reset(&packed)
	_, _ = s.packer.Write(data) // a buffer takes all
	_ = s.packer.Close()
	s.bytes += int64(len(data))
	return Blob{Size: int64(len(data)), Data: packed.Bytes()}
}

// intern returns the index of a key, and calls add if it is new.
func intern[K comparable](indexes map[K]int, key K, add func()) int {
	index, known := indexes[key]
	if !known {
		index = len(indexes)
		indexes[key] = index
		add()
	}
	return index
}

// aliases holds the path in a recording of each folder on this machine.
type aliases map[string]string

// elsewhere stands for any place outside the working directory.
const elsewhere = "(recorded)"

func (a aliases) of(s *loader.Source) string {
	if a[s.Path] == "" {
		alias := filepath.ToSlash(s.Path)
		for n := 1; !filepath.IsLocal(alias) || !fs.ValidPath(alias) || slices.Contains(slices.Collect(maps.Values(a)), alias); n++ {
			if alias = path.Join(elsewhere, strings.ToValidUTF8(s.Name, "?")); n > 1 {
				alias = fmt.Sprintf("%s/%d", elsewhere, n)
			}
		}
		a[s.Path] = alias
	}
	return a[s.Path]
}
