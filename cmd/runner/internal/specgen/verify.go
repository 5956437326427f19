package specgen

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/project"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// verify runs the spec as runner test will, with the features here and the spec's limits. If it does not repeat the game
// with those, but does with its own, which it was made from, that is only a warning.
func (j *job) verify(own *bindings.Catalog) error {
	here, err := j.Open(j.spec.LimitFlags)
	if err != nil {
		return err
	}
	failure := j.test(here, j.spec.Text)
	if failure == nil {
		return nil
	}

	changes := describeChanges(here, own)
	if changes != "" && j.test(own, j.spec.Text) == nil {
		j.warn("the spec repeats the game with the recorded features, but not with those here (%s): %w; "+
			"give runner test the --features that it was recorded with", changes, failure)
		return nil
	}

	cure := ""
	if isWithinFeature(j.Path) {
		cure = "; a spec within a feature's folder has that feature active, as it is now, so try a path outside any"
	}
	return fmt.Errorf("the spec would not repeat the game, and was not written: %w%s", failure, cure)
}

// isWithinFeature reports whether any folder above a file is a feature's.
func isWithinFeature(path string) bool {
	path, _ = filepath.Abs(path) // without a working directory, nothing would have come this far
	for path != filepath.Dir(path) {
		path = filepath.Dir(path)
		if project.IsFeature(path) {
			return true
		}
	}
	return false
}

// describeChanges says how the features here differ from the recorded ones.
func describeChanges(here, recorded *bindings.Catalog) string {
	var parts []string
	ours, theirs := here.Folders(), recorded.Folders()
	for _, id := range slices.Sorted(maps.Keys(changesBetween(ours, theirs))) {
		switch {
		case ours[id].Files == nil:
			parts = append(parts, id+" is missing")
		case theirs[id].Files == nil:
			parts = append(parts, id+" is new")
		default:
			parts = append(parts, id+" differs")
		}
	}
	return strings.Join(parts, ", ")
}

// test runs a spec with some features, and says why it does not repeat the game.
func (j *job) test(features *bindings.Catalog, text []byte) error {
	failure := errors.New("no test ran")
	config := bindings.TestConfig{Paths: []string{j.Path}, Draft: text}
	err := features.Test(config, func(r bindings.TestResult) { failure = j.checkResult(r) })
	if err != nil {
		return err
	}
	return failure
}

// checkResult wants the test to fail with the recorded fault, or if there was none to pass.
func (j *job) checkResult(r bindings.TestResult) error {
	wantsFault := j.spec.Fault != nil
	// A spec that also meets a limit would go on failing after the fix.
	metLimit := slices.IndexFunc(r.Faults, func(f *def.Fault) bool {
		isWanted := wantsFault && j.isSameFault(f)
		return !isWanted && blamesAny(f, j.recordedLimits)
	})
	switch {
	case metLimit >= 0:
		return inOneLine(r.Faults[metLimit])
	case wantsFault && slices.ContainsFunc(r.Faults, j.isSameFault):
		return nil
	case r.Status != bindings.TestPassed:
		return inOneLine(r.Faults[0])
	case wantsFault:
		return errors.New("the fault does not occur")
	}
	return nil
}

func inOneLine(f *def.Fault) error { return errors.New(strings.Join(strings.Fields(f.Error()), " ")) }
