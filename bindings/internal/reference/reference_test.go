package reference

//go:generate go test . -update

import (
	"flag"
	"os"
	"regexp"
	"slices"
	"testing"
)

var update = flag.Bool("update", false, "write the generated files")

func TestGeneratedFilesAreCurrent(t *testing.T) {
	files := map[string]string{
		"../../../scripts/types/lyrebird.lua": Types(),
		"../../../scripts/types/spec.lua":     SpecTypes(),
		"../../../docs/reference.md":          Page(),
	}
	for path, want := range files {
		if *update {
			if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		got, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		if string(got) != want {
			t.Errorf("%s is stale: run go generate ./bindings/...", path)
		}
	}
}

var (
	declaredType = regexp.MustCompile(`---@(?:class|alias) (?:\(partial\) )?(lyrebird\.\w+)`)
	usedType     = regexp.MustCompile(`lyrebird\.\w+`)
)

// Signatures name their types in text, so nothing else notices a table that is missing from its list.
func TestEveryTypeThatIsUsedIsDeclared(t *testing.T) {
	types := Types() + SpecTypes()
	known := map[string]bool{}
	for _, match := range declaredType.FindAllStringSubmatch(types, -1) {
		known[match[1]] = true
	}
	for _, name := range usedType.FindAllString(types, -1) {
		if !known[name] {
			t.Errorf("%s is used but not declared. A table that a function takes needs a row in kinds.Options, "+
				"and one that it returns a row in results.go.", name)
			known[name] = true
		}
	}
}

func TestParametersNameKinds(t *testing.T) {
	for param, kind := range paramKinds {
		if !slices.Contains(nameKinds(), kind) {
			t.Errorf("paramKinds says that %q names a %s, but there is no such kind", param, kind)
		}
	}
}
