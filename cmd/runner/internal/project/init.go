package project

import (
	"fmt"
	"maps"
	"path/filepath"
	"strings"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/scripts"
)

// Init makes a project in a folder, which need not be empty or exist. It returns the files that it wrote, and those
// that it did not because the folder has its own. Catalog holds the features that the project can build on.
func Init(dir string, catalog *bindings.Catalog) (written, kept []string, err error) {
	tree, err := readTree(scripts.FS, "templates/project")
	if err != nil {
		return nil, nil, err
	}
	if IsFeature(dir) {
		return nil, nil, fmt.Errorf("%s is a feature, and cannot hold a project; give another folder", dir)
	}
	own := featuresIn(tree)
	for _, feature := range catalog.Features() {
		if own[feature.ID] != nil {
			const cure = "add to the project with runner new NAME, or give another folder"
			return nil, nil, fmt.Errorf("%s already exists, so nothing was written; %s", feature.Path, cure)
		}
	}
	catalog, err = catalog.With(own)
	if err != nil {
		return nil, nil, err
	}

	// These files are written only where the folder has none of its own.
	optional, err := editorFiles(catalog)
	if err != nil {
		return nil, nil, err
	}
	tools, err := toolFiles()
	if err != nil {
		return nil, nil, err
	}
	maps.Copy(optional, tools)
	optional["README.md"] = tree["README.md"]
	for name, data := range optional {
		path := filepath.Join(dir, name)
		if exists(path) {
			delete(tree, name)
			kept = append(kept, path)
		} else {
			tree[name] = data
		}
	}
	written, err = create(dir, tree)
	return written, kept, err
}

// featuresIn returns the files of a project's features, by feature and then by name.
func featuresIn(project files) map[string]map[string][]byte {
	byFeature := map[string]map[string][]byte{}
	for name, data := range project {
		inside, ok := strings.CutPrefix(name, "features/")
		if !ok {
			continue
		}
		id, file, _ := strings.Cut(inside, "/")
		if byFeature[id] == nil {
			byFeature[id] = map[string][]byte{}
		}
		byFeature[id][file] = data
	}
	return byFeature
}
