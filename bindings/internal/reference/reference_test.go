package reference

//go:generate go test . -update

import (
	"flag"
	"os"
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
