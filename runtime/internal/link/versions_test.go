package link

import (
	"strings"
	"testing"

	"github.com/lyrebird/lyrebird/runtime/def"
)

func library(version string) *def.Feature {
	return &def.Feature{Manifest: def.Manifest{ID: "lib", Version: version}}
}

func TestEverySuggestedRangeIsAccepted(t *testing.T) {
	for _, field := range []string{"depends", "optional"} {
		for _, release := range []string{"0.0.0", "0.0.3", "0.2.0", "0.2.3", "1.0.0", "1.1.0", "2.3.4", "v1.2", "3"} {
			for _, suffix := range []string{"", "-0", "-beta.2", "-rc-1.x", "+build.5", "-alpha+build"} {
				lib := library(release + suffix)
				_, hint := checkDependency(field, def.Dependency{Feature: "lib", Versions: ">=9"}, lib)
				suggested := strings.Split(hint, `"`)[1]
				if refusal, _ := checkDependency(field, def.Dependency{Feature: "lib", Versions: suggested}, lib); refusal != "" {
					t.Errorf("%s: the hint for %s is %q, but then %s", field, lib.Version, hint, refusal)
				}
			}
		}
	}
}

func TestConflictsTakePrereleasesInTheirOrder(t *testing.T) {
	for versions, want := range map[string]bool{
		"*": true, "x": true, "^1.0": true, "1.x": true, "<2": true, "<1.1.0": true, ">=1.1.0-beta.1": true, "^3 || >=1.0.0": true,
		">=1.1.0": false, ">=1.1.0-beta.10": false, "<1": false, "^2": false, "~1.0": false,
	} {
		message, _ := checkDependency("conflicts", def.Dependency{Feature: "lib", Versions: versions}, library("1.1.0-beta.2"))
		if got := message != ""; got != want {
			t.Errorf("1.1.0-beta.2 conflicts with %q: %v, want %v", versions, got, want)
		}
	}
	// Parsed ranges are shared, so a conflict must leave no mark on them.
	if message, _ := checkDependency("depends", def.Dependency{Feature: "lib", Versions: "<2"}, library("2.0.0-beta")); message == "" {
		t.Error(`a dependency on "<2" took 2.0.0-beta`)
	}
}
