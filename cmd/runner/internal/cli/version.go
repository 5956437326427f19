package cli

import (
	"fmt"
	"runtime/debug"

	"github.com/lyrebird/lyrebird/runtime"
)

// version names the release, and the commit if the build knows it.
func version(build *debug.BuildInfo) string {
	text := "runner " + runtime.Version
	settings := map[string]string{}
	if build != nil {
		for _, s := range build.Settings {
			settings[s.Key] = s.Value
		}
	}
	commit := settings["vcs.revision"]
	switch {
	case commit == "":
		return text
	case settings["vcs.modified"] == "true":
		return fmt.Sprintf("%s (commit %.12s, modified)", text, commit)
	default:
		return fmt.Sprintf("%s (commit %.12s)", text, commit)
	}
}
