package bindings

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/lyrebird/lyrebird/bindings/internal/archive"
	"github.com/lyrebird/lyrebird/bindings/internal/loader"
	"github.com/lyrebird/lyrebird/bindings/internal/value"
	"github.com/lyrebird/lyrebird/bindings/safefile"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// Pack checks a feature on disk, given by its ID or its folder, and writes it into a folder as ID-VERSION.zip. The same
// files always give the same bytes. It replaces a zip that it made earlier, and no other file. The path is empty if
// the faults are more than warnings.
func (c *Catalog) Pack(feature, dir string) (path string, faults def.Faults) {
	if faults := verifyLua(); faults != nil {
		return "", faults
	}
	d, faults, err := c.checkedForPacking(feature)
	if err == nil && !faults.Failed() {
		path = filepath.Join(dir, fmt.Sprintf("%s-%s.zip", d.ID, d.Manifest().Version))
		err = writePacked(d, path)
	}
	if err != nil {
		return "", append(faults, &def.Fault{Message: fmt.Sprintf("cannot pack %s: %v", feature, err)})
	}
	return path, faults
}

func (c *Catalog) checkedForPacking(feature string) (d *loader.Declared, faults def.Faults, err error) {
	folder, err := c.folderOf(feature)
	if err != nil {
		return nil, nil, err
	}
	// The folder need not be installed, and then what it depends on may lie beside it.
	for _, first := range [][]string{{folder}, {folder, filepath.Join(folder, "..")}} {
		roots := c.features.Roots
		roots.Dirs, roots.Foremost = slices.Concat(first, roots.Dirs), len(first)
		catalog, err := loader.Open(roots)
		if err != nil {
			return nil, nil, err
		}
		if d = catalog.FeatureAt(folder); d == nil {
			return nil, nil, errors.New("its folder cannot be read")
		}
		if faults = slices.DeleteFunc(catalog.Check(), func(f *def.Fault) bool { return f.Feature != d.ID }); !faults.Failed() {
			break
		}
	}
	return d, faults, nil
}

func (c *Catalog) folderOf(feature string) (string, error) {
	d, folder := c.features.Feature(feature), feature
	if d != nil && !d.Source.BuiltIn {
		folder = d.Source.Path
	}
	if _, err := os.Stat(filepath.Join(folder, loader.EntryFile)); err == nil {
		return folder, nil
	}
	switch info, err := os.Stat(folder); {
	case err == nil && !info.IsDir() && archive.IsZip(folder):
		return "", fmt.Errorf("%s is packed already", folder)
	case d != nil && d.Source.BuiltIn:
		return "", fmt.Errorf("it is built in; make a copy to change with runner new %s", feature)
	case err == nil:
		return "", fmt.Errorf("it has no %s; give a feature's id or folder", loader.EntryFile)
	}
	return "", fmt.Errorf("no feature or folder has that name%s", value.DidYouMean(feature, c.features.IDs()))
}

func writePacked(d *loader.Declared, path string) error {
	data, err := d.Pack()
	if err != nil {
		return err
	}
	if _, err := os.Lstat(path); err == nil && !archive.Written(path) {
		return fmt.Errorf("that would overwrite %s, which was not made by packing; move it away, or raise the feature's version", path)
	}
	if err = os.MkdirAll(filepath.Dir(path), 0o777); err == nil {
		err = safefile.Replace(path, data)
	}
	return fileError("write", path, err)
}
