package bindings

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/bindings/internal/loader"
	"github.com/lyrebird/lyrebird/bindings/internal/spec"
)

// specPaths returns the files and folders that [TestConfig.Paths] stands for: the default ones if it is empty, and a
// feature's folder in place of its ID.
func (c *Catalog) specPaths(given []string) ([]string, error) {
	paths := slices.Clone(given)
	if len(paths) == 0 {
		paths = c.defaultSpecPaths()
	}

	for i, path := range paths {
		if _, err := os.Stat(path); err == nil {
			continue
		}
		feature := c.features.Feature(path)
		if feature == nil || feature.Source.BuiltIn {
			continue
		}
		if strings.HasPrefix(feature.Source.Path, loader.HostedPrefix) {
			return nil, fmt.Errorf("the feature %q is from Config.FS, and specs are read from disk; "+
				"give the path of its folder", path)
		}
		paths[i] = feature.Source.Path
	}
	return paths, nil
}

// defaultSpecPaths returns the catalog's folders and ./tests, as far as they exist.
func (c *Catalog) defaultSpecPaths() (paths []string) {
	for _, dir := range slices.Concat(c.features.Dirs, []string{"tests"}) {
		info, err := os.Stat(dir)
		if err == nil && info.IsDir() {
			paths = append(paths, dir)
		}
	}
	return paths
}

// findSpecs returns the spec files at or under some paths, or an error if there are none. A draft's files need not exist, and
// so are taken from the config as they are.
func findSpecs(config TestConfig, paths []string) ([]string, error) {
	names := config.Paths
	if config.Draft == nil {
		found, err := spec.Discover(paths)
		if err != nil {
			return nil, err
		}
		names = found
	}

	if len(names) == 0 {
		where := cmp.Or(strings.Join(paths, " or "), "./features or ./tests")
		return nil, fmt.Errorf("there are no specs in %s; a spec's name ends in _spec.lua", where)
	}
	return names, nil
}

// pairWithCatalogs gives each spec file the catalog to run it with.
func (c *Catalog) pairWithCatalogs(names []string) ([]spec.File, error) {
	files := make([]spec.File, len(names))
	byParent := map[string]*loader.Catalog{}
	for i, name := range names {
		catalog, err := c.catalogForSpec(name, byParent)
		if err != nil {
			return nil, err
		}
		files[i] = spec.File{Path: name, Catalog: catalog}
	}
	return files, nil
}

// catalogForSpec returns the catalog for one spec file. If the spec is in a feature that is not installed, the catalog also
// has that feature and those beside it. Each parent folder gets a catalog of its own, which byParent keeps, so that the
// features of other folders neither clash with them nor join their games.
func (c *Catalog) catalogForSpec(file string, byParent map[string]*loader.Catalog) (*loader.Catalog, error) {
	folder := spec.FeatureFolder(file)
	if folder == "" || c.features.FeatureAt(folder) != nil {
		return c.features, nil
	}

	parent := filepath.Join(folder, "..")
	if opened := byParent[parent]; opened != nil && opened.FeatureAt(folder) != nil {
		return opened, nil
	}
	catalog, err := c.openWith(folder, parent)
	if err != nil {
		return nil, err
	}
	byParent[parent] = catalog
	return catalog, nil
}
