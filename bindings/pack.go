package bindings

import (
	"cmp"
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
	path, faults, err := c.pack(feature, dir)
	if err != nil {
		return "", append(faults, &def.Fault{Message: fmt.Sprintf("cannot pack %s: %v", feature, err)})
	}
	return path, faults
}

// pack does the work of Pack. The faults are the feature's own, and the error is anything else that went wrong.
func (c *Catalog) pack(feature, dir string) (string, def.Faults, error) {
	folder, err := c.folderToPack(feature)
	if err != nil {
		return "", nil, err
	}

	declared, faults, err := c.checkFolder(folder)
	if err == nil && faults.Failed() {
		// The folder need not be installed, and then what it depends on may lie beside it.
		declared, faults, err = c.checkFolder(folder, filepath.Join(folder, ".."))
	}
	if err != nil || faults.Failed() {
		return "", faults, err
	}

	path := filepath.Join(dir, fmt.Sprintf("%s-%s.zip", declared.ID, cmp.Or(declared.Manifest().Version, def.DefaultVersion)))
	return path, faults, writePacked(declared, path)
}

// checkFolder checks the feature in a folder, among the catalog's features and those of some more folders. It returns
// only that feature's faults.
func (c *Catalog) checkFolder(folder string, moreDirs ...string) (*loader.Declared, def.Faults, error) {
	catalog, err := c.openWith(append([]string{folder}, moreDirs...)...)
	if err != nil {
		return nil, nil, err
	}
	declared := catalog.FeatureAt(folder)
	if declared == nil {
		return nil, nil, errors.New("its folder cannot be read")
	}

	ofAnother := func(fault *def.Fault) bool { return fault.Feature != declared.ID }
	return declared, slices.DeleteFunc(catalog.Check(), ofAnother), nil
}

// folderToPack returns the folder that a feature's ID or a path stands for, or says why there is none to pack.
func (c *Catalog) folderToPack(feature string) (string, error) {
	folder := feature
	installed := c.features.Feature(feature)
	if installed != nil && !installed.Source.BuiltIn {
		folder = installed.Source.Path
	}
	if _, err := os.Stat(filepath.Join(folder, loader.EntryFile)); err == nil {
		return folder, nil
	}

	info, err := os.Stat(folder)
	exists := err == nil
	switch {
	case exists && !info.IsDir() && archive.IsZip(folder):
		return "", fmt.Errorf("%s is packed already", folder)
	case installed != nil && installed.Source.BuiltIn:
		return "", fmt.Errorf("it is built in; make a copy to change with runner new %s", feature)
	case exists:
		return "", fmt.Errorf("it has no %s; give a feature's id or folder", loader.EntryFile)
	}
	return "", fmt.Errorf("no feature or folder has that name%s", value.DidYouMean(feature, c.features.IDs()))
}

// writePacked writes a feature's zip, and makes its folder if need be. It replaces only a zip that packing made.
func writePacked(declared *loader.Declared, path string) error {
	data, err := declared.Pack()
	if err != nil {
		return err
	}
	if _, err := os.Lstat(path); err == nil && !archive.Written(path) {
		return fmt.Errorf("that would overwrite %s, which was not made by packing; "+
			"move it away, or raise the feature's version", path)
	}

	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return fileError("write", path, err)
	}
	return fileError("write", path, safefile.Replace(path, data))
}
