package loader

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/lyrebird/lyrebird/bindings/internal/inuse"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
)

// ReadFolder takes a snapshot of a folder or a zip on disk. No link in it can lead out of it.
func ReadFolder(dir string, limits sandbox.Limits, previous *Source) (*Source, error) {
	if isZip(dir) {
		return readZip(inuse.Folder(filepath.Dir(dir)), filepath.Base(dir), filepath.Clean(dir), limits, previous), nil
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer func() { _ = root.Close() }() // nothing was written

	absolute, err := filepath.Abs(dir)
	s := &Source{Path: filepath.Clean(dir), Name: filepath.Base(absolute)}
	s.readFiles(root.FS(), limits, assetsOnDisk(absolute))
	return s.sharingWith(previous), err
}

// readFiles reads the files of a folder that scripts may load, and lists its assets.
func (s *Source) readFiles(folder fs.FS, limits sandbox.Limits, readAsset assetReader) {
	s.Files = map[string]*File{}
	var assets []string
	walk(folder, func(name string) {
		if isAsset(name) {
			assets = append(assets, name)
		} else if Loadable(name) {
			s.Files[name] = readFile(folder, name, s.pathOf(name), limits)
		}
	})
	s.listAssets(folder, assets, readAsset)
}

// walk visits the files of a folder that are not hidden. It follows links to folders one deep, which also ends any loop
// of them.
func walk(folder fs.FS, visit func(name string)) {
	var enter func(dir string, behindLink bool)
	enter = func(dir string, behindLink bool) {
		entries, _ := fs.ReadDir(folder, dir) // a folder that cannot be listed has no files to load
		for _, entry := range entries {
			if strings.HasPrefix(entry.Name(), ".") {
				continue
			}
			name := path.Join(dir, entry.Name())
			isLink := entry.Type()&fs.ModeSymlink != 0
			info, err := fs.Stat(folder, name)
			if err != nil || !info.IsDir() {
				visit(name)
			} else if !isLink || !behindLink {
				enter(name, behindLink || isLink)
			}
		}
	}
	enter(".", false)
}

// readFile reads a file that messages name as shown. One that cannot be read is a File with an error.
func readFile(folder fs.FS, name, shown string, limits sandbox.Limits) *File {
	f := &File{Path: shown}
	f.Data, f.Err = readChecked(folder, name, limits)
	return f
}

// readChecked reads a regular file that is within the limit on size.
func readChecked(folder fs.FS, name string, limits sandbox.Limits) ([]byte, error) {
	size, err := sizeOfRegular(folder, name)
	if err != nil {
		return nil, err
	}
	if err := checkSize(size, limits); err != nil {
		return nil, err
	}

	data, err := inuse.Retry(func() ([]byte, error) { return fs.ReadFile(folder, name) })
	if err != nil {
		return data, fmt.Errorf("cannot read the file: %w", errors.Unwrap(err))
	}
	return data, nil
}

// sizeOfRegular returns the size of a file, or why it is none that can be read.
func sizeOfRegular(folder fs.FS, name string) (int64, error) {
	info, err := fs.Stat(folder, name)
	if err != nil {
		return 0, fmt.Errorf("cannot read the file: %w; a link must stay inside the feature's folder", errors.Unwrap(err))
	}
	if !info.Mode().IsRegular() {
		return 0, errors.New("cannot read it: it is not a regular file")
	}
	return info.Size(), nil
}

func checkSize(size int64, limits sandbox.Limits) error {
	most := cmp.Or(limits.SourceBytes, sandbox.DefaultLimits().SourceBytes)
	if most > 0 && size > most {
		const format = "the file has %d bytes, over the limit of %d (%s); split it, or raise the limit"
		return fmt.Errorf(format, size, most, sandbox.LimitSource)
	}
	return nil
}
