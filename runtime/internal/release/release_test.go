package release_test

import (
	"strings"
	"testing"

	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
)

func TestAFeatureInGoIsCheckedAgainstTheVersion(t *testing.T) {
	for versions, says := range map[string]string{
		"=" + runtime.Version: "",
		">" + runtime.Version: "but this is " + runtime.Version,
		"soon":                "not a range",
	} {
		feature := &def.Feature{Manifest: def.Manifest{ID: "a", Runtime: versions}}
		_, faults := runtime.New(runtime.Config{Features: []*def.Feature{feature}})
		if faults.Failed() != (says != "") || !strings.Contains(faults.Error(), says) {
			t.Errorf("%q gives %v", versions, faults)
		}
	}
}
