package loader

import (
	"slices"
	"testing"
	"testing/fstest"
)

// The built-in kind here is camera_mode, as if it had come after the first release.
func TestANamedKindWithASharedNameGoesByTheActiveFeatures(t *testing.T) {
	before := sharedNames
	sharedNames = append([]string{"camera_mode"}, before...)
	t.Cleanup(func() { sharedNames = before })

	const call = `define.camera_mode("x", { fov = 50 }) `
	files := fstest.MapFS{}
	for id, source := range map[string]string{
		"old":       `define.camera_mode("x", { zoom = 2 }) define.kind("camera_mode", { fields = { zoom = 1, fov = 1 } }) return {}`,
		"silent":    call + `return {}`,
		"modern":    call + `return { runtime = "*" }`,
		"dependent": call + `return { runtime = "*", depends = { "old" } }`,
		"explicit":  call + `define["lyrebird:camera_mode"]("x", {}) return { depends = { "old" } }`,
		"faulty":    `define.camera_mode("x", { zoom = 2 }) return { runtime = "*" }`,
	} {
		files[id+"/"+EntryFile] = &fstest.MapFile{Data: []byte(source)}
	}
	catalog, err := Open(Roots{BuiltIn: files})
	if err != nil {
		t.Fatal(err)
	}

	var previous *assembly
	for _, c := range []struct {
		active, kinds []string
		faults        int
	}{
		{active: []string{"silent"}, kinds: []string{"camera_mode"}},
		{active: []string{"old", "silent"}, kinds: []string{"old:camera_mode"}},
		{active: []string{"silent"}, kinds: []string{"camera_mode"}},
		{active: []string{"old", "modern"}, kinds: []string{"camera_mode"}},
		{active: []string{"old", "dependent"}, kinds: []string{"old:camera_mode"}},
		{active: []string{"old", "explicit"}, kinds: []string{"old:camera_mode", "camera_mode"}},
		{active: []string{"old", "faulty"}, kinds: []string{"camera_mode"}, faults: 1},
	} {
		var declared []*Declared
		for _, id := range c.active {
			declared = append(declared, catalog.features[id])
		}
		a := assemble(catalog, declared, nil, previous)
		var kinds []string
		for _, p := range a.sections[declared[len(declared)-1]].parts {
			kinds = append(kinds, p.kind)
		}
		if !slices.Equal(kinds, c.kinds) || len(a.faults) != c.faults {
			t.Errorf("with %v the kinds are %v, want %v; the faults are %v", c.active, kinds, c.kinds, a.faults)
		}
		previous = a
	}
}
