package specgen

import (
	"bytes"
	"maps"
	"slices"

	"github.com/lyrebird/lyrebird/bindings"
)

// edits holds the contents of files, by feature and then by name. A nil one stands for no file.
type edits = map[string]map[string][]byte

const entryFile = "feature.lua"

// changesBetween returns what turns some features into others.
func changesBetween(before, after map[string]bindings.Folder) edits {
	changes := edits{}
	for id := range before {
		if after[id].Files == nil {
			changes[id] = map[string][]byte{entryFile: nil}
		}
	}
	for id, folder := range after {
		changed := map[string][]byte{}
		for _, name := range slices.Concat(slices.Collect(maps.Keys(folder.Files)), slices.Collect(maps.Keys(before[id].Files))) {
			old := before[id].Files[name]
			fresh := folder.Files[name]
			cameOrWent := (old == nil) != (fresh == nil) // bytes.Equal takes an empty file for none
			if cameOrWent || !bytes.Equal(old, fresh) {
				changed[name] = fresh
			}
		}
		if len(changed) > 0 {
			changes[id] = changed
		}
	}
	return changes
}

// reload writes the changes that the game accepted in a reload. The files are by now likely to be on disk in their later
// form, so the spec also gets their originals.
func (s *script) reload(before map[string]bindings.Folder) {
	after := s.playback.Game().Catalog().Folders()
	changes := changesBetween(before, after)
	for id, files := range changesBetween(after, s.first.Folders()) {
		if s.originals[id] == nil {
			s.originals[id] = files
		}
		maps.Copy(s.originals[id], files)
	}
	if ids := slices.Collect(maps.Keys(changes)); len(ids) == 1 {
		s.input("assert(world:reload(%s, %s))", quote(ids[0]), folder(changes[ids[0]], "    "))
	} else if len(ids) > 1 {
		s.input("assert(world:reload(%s))", files(changes, "    "))
	}
}
