package project

import (
	"fmt"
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
	own := map[string]map[string][]byte{}
	for name, data := range tree {
		if inside, ok := strings.CutPrefix(name, "features/"); ok {
			id, file, _ := strings.Cut(inside, "/")
			if own[id] == nil {
				own[id] = map[string][]byte{}
			}
			own[id][file] = data
		}
	}
	for _, feature := range catalog.Features() {
		if own[feature.ID] != nil {
			return nil, nil, fmt.Errorf("%s already exists, so nothing was written; add to the project with runner new NAME, or give another folder", feature.Path)
		}
	}
	if catalog, err = catalog.With(own); err != nil {
		return nil, nil, err
	}

	optional, err := editorFiles(catalog)
	if err != nil {
		return nil, nil, err
	}
	optional["README.md"] = tree["README.md"]
	for name, data := range optional {
		if tree[name] = data; exists(filepath.Join(dir, name)) {
			delete(tree, name)
			kept = append(kept, filepath.Join(dir, name))
		}
	}
	written, err = create(dir, tree)
	return written, kept, err
}

const entryFile = "feature.lua"
