package bindings

// Folder is the files of a feature that a game may need.
type Folder struct {
	Path    string
	BuiltIn bool
	// Files is keyed by the path within the folder, with forward slashes. The caller must not change their bytes.
	// An asset is there with none, since they are no part of a game.
	Files map[string][]byte
}

// Folders returns the files of each feature, by ID.
func (c *Catalog) Folders() map[string]Folder {
	folders := map[string]Folder{}
	neededInPlay := c.features.Plays()
	for _, id := range c.features.IDs() {
		source := c.features.Feature(id).Source
		files := map[string][]byte{}
		for name, file := range source.Files {
			if file.Err != nil || !neededInPlay(source, name) {
				continue
			}
			files[name] = file.Data
			if file.Data == nil {
				files[name] = []byte{} // Catalog.With would take nil for a file to remove
			}
		}
		folders[id] = Folder{Path: source.Path, BuiltIn: source.BuiltIn, Files: files}
	}
	return folders
}

// With returns the catalog with other contents for some files, given by feature and then by name. A nil
// content removes the file, and a feature comes and goes with its feature.lua. An empty one says of an asset only that
// it is there. Nothing on disk changes.
func (c *Catalog) With(files map[string]map[string][]byte) (*Catalog, error) {
	features, err := c.features.Overlay(files)
	if err != nil {
		return nil, err
	}
	return &Catalog{features: features}, nil
}

// Catalog returns the features as the game has them now, without the changes that a reload refused.
func (g *Game) Catalog() *Catalog { return &Catalog{features: g.session.Running()} }
