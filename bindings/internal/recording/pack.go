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

// packer puts features into frames, each blob, file and folder once. It holds the index in the recording of each that
// it has packed, by weak pointers, so that it keeps no old version alive.
type packer struct {
	blobs   map[[sha256.Size]byte]int
	files   map[weak.Pointer[loader.File]]int
	folders map[folderKey]int
	aliases aliases
	// sourceBytes is the size of the blobs before they were deflated.
	sourceBytes int64
	// deflater is large, so it is kept only while one catalog is packed.
	deflater *flate.Writer
	// isShared is set while a [Place] has the same maps, which must then be copied before they change.
	isShared bool
}

// folderKey tells folders apart. The source is not enough: a game may come to need another of its files, if another
// feature begins to load that file.
type folderKey struct {
	source weak.Pointer[loader.Source]
	names  string
}

func newPacker() packer {
	return packer{
		blobs:   map[[sha256.Size]byte]int{},
		files:   map[weak.Pointer[loader.File]]int{},
		folders: map[folderKey]int{},
		aliases: aliases{},
	}
}

// addCatalog puts in a frame what is new in a catalog, and returns the indexes of the catalog's folders.
func (p *packer) addCatalog(c *loader.Catalog, frame *Frame) (catalog []int, err error) {
	if p.isShared {
		p.blobs = maps.Clone(p.blobs)
		p.files = maps.Clone(p.files)
		p.folders = maps.Clone(p.folders)
		p.aliases = maps.Clone(p.aliases)
		p.isShared = false
	}

	plays := c.Plays()
	for _, source := range c.Sources() {
		names := slices.Sorted(maps.Keys(source.Files))
		names = slices.DeleteFunc(names, func(name string) bool { return !plays(source, name) })
		catalog = append(catalog, p.addFolder(source, names, frame))
	}
	p.deflater = nil

	if p.sourceBytes > mostSourceBytes {
		return nil, oversized("its features are", mostSourceBytes)
	}
	return catalog, nil
}

// addFolder returns the index of a folder with some of a source's files, and puts it in the frame if it is new.
func (p *packer) addFolder(source *loader.Source, names []string, frame *Frame) int {
	key := folderKey{source: weak.Make(source), names: strings.Join(names, "\x00")}
	index, isNew := intern(p.folders, key)
	if !isNew {
		return index
	}
	folder := Folder{Path: p.aliases.of(source), Name: source.Name, BuiltIn: source.BuiltIn}
	for _, name := range names {
		folder.Files = append(folder.Files, p.addFile(name, source.Files[name], frame))
	}
	frame.Folders = append(frame.Folders, folder)
	return index
}

// addFile returns the index of a file, and puts it in the frame if it is new.
func (p *packer) addFile(name string, f *loader.File, frame *Frame) int {
	index, isNew := intern(p.files, weak.Make(f))
	if !isNew {
		return index
	}
	file := File{Name: name, Blob: p.addBlob(f.Data, frame)}
	if f.Err != nil {
		file.Problem = f.Err.Error()
	}
	frame.Files = append(frame.Files, file)
	return index
}

// addBlob returns the index of some content, and puts it in the frame if it is new.
func (p *packer) addBlob(data []byte, frame *Frame) int {
	index, isNew := intern(p.blobs, sha256.Sum256(data))
	if !isNew {
		return index
	}
	if p.deflater == nil {
		p.deflater = must(flate.NewWriter(nil, flate.DefaultCompression))
	}
	var deflated bytes.Buffer
	p.deflater.Reset(&deflated)
	_, _ = p.deflater.Write(data) // a buffer cannot fail
	_ = p.deflater.Close()

	p.sourceBytes += int64(len(data))
	frame.Blobs = append(frame.Blobs, Blob{Size: int64(len(data)), Data: deflated.Bytes(), content: data})
	return index
}

// intern returns the index of a key. A new key takes the next one.
func intern[K comparable](indexes map[K]int, key K) (index int, isNew bool) {
	index, known := indexes[key]
	if !known {
		index = len(indexes)
		indexes[key] = index
	}
	return index, !known
}

// aliases holds the path in a recording of each folder on this machine.
type aliases map[string]string

// elsewhere stands for any place outside the working directory.
const elsewhere = "(recorded)"

// of returns the alias of a source's folder. That is its own path if it is within the working directory, and otherwise
// its name or a number under elsewhere.
func (a aliases) of(s *loader.Source) string {
	if alias := a[s.Path]; alias != "" {
		return alias
	}
	alias := filepath.ToSlash(s.Path)
	if !a.canUse(alias) {
		alias = path.Join(elsewhere, strings.ToValidUTF8(s.Name, "?"))
	}
	for n := 2; !a.canUse(alias); n++ {
		alias = fmt.Sprintf("%s/%d", elsewhere, n)
	}
	a[s.Path] = alias
	return alias
}

// canUse reports whether a path is one that a reader accepts, and that no other folder has.
func (a aliases) canUse(alias string) bool {
	return filepath.IsLocal(alias) && fs.ValidPath(alias) && !slices.Contains(slices.Collect(maps.Values(a)), alias)
}
