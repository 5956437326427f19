package loader

import (
	"fmt"
	"io/fs"
	"os"

	"github.com/lyrebird/lyrebird/bindings/internal/asset"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
)

// An asset is a [File] without Data. All that a script can learn of it is whether it is there, and its Err. So recordings
// and bundles, which carry the Data of files, name an asset and still give the same game.

func isAsset(name string) bool { return asset.FormatOf(name) != nil }

// assetReader reads an asset, perhaps long after its folder was listed.
type assetReader func(name string) ([]byte, error)

// assetsIn reads from a file system that stays open.
func assetsIn(folder fs.FS) assetReader {
	return func(name string) ([]byte, error) {
		return readChecked(folder, name, sandbox.Limits{SourceBytes: asset.MostBytes})
	}
}

// assetsOnDisk reads from a folder, which no link can lead out of.
func assetsOnDisk(dir string) assetReader {
	return func(name string) ([]byte, error) {
		root, err := os.OpenRoot(dir)
		if err != nil {
			return nil, err
		}
		defer func() { _ = root.Close() }() // nothing was written
		return assetsIn(root.FS())(name)
	}
}

// listAssets adds the assets that have some names in a folder, and reads none of them.
func (s *Source) listAssets(folder fs.FS, names []string, read assetReader) {
	var usable []*File
	var total int64
	for _, name := range names {
		f := &File{Path: s.pathOf(name)}
		s.Files[name] = f
		size, err := sizeOfRegular(folder, name)
		if err == nil {
			err = checkAssetSize(size)
		}
		f.Err = err
		if err == nil {
			f.content = asset.Deferred(func() ([]byte, error) { return read(name) })
			usable = append(usable, f)
			total += size
		}
	}

	if total <= asset.MostFeatureBytes {
		return
	}
	const format = "the feature's images, sounds and models are over the limit of %d MB in all; move out those that the game does not use"
	for _, f := range usable {
		f.content = nil
		f.Err = fmt.Errorf(format, asset.MostFeatureBytes>>20)
	}
}

// newAsset returns an asset whose bytes are at hand. Without any, it is known only by its name.
func (s *Source) newAsset(name string, data []byte) *File {
	f := &File{Path: s.pathOf(name), Err: checkAssetSize(int64(len(data)))}
	if f.Err == nil && len(data) > 0 {
		f.content = asset.InMemory(data)
	}
	return f
}

func checkAssetSize(size int64) error {
	if size > asset.MostBytes {
		const format = "the file has %d bytes, over the limit of %d MB for an asset; save it smaller, or in a compressed format such as Ogg or WebP"
		return fmt.Errorf(format, size, asset.MostBytes>>20)
	}
	return nil
}

// looksAlike reports whether no script can tell two versions of an asset apart. Either may be nil, for a missing one.
func looksAlike(old, fresh *File) bool {
	return old != nil && fresh != nil && fmt.Sprint(old.Err) == fmt.Sprint(fresh.Err)
}
