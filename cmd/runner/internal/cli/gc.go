package cli

import (
	"os"
	"runtime/debug"
)

// collectLessOften suits a process that plays game after game. Games leave much garbage and little that lives, so by
// default the collector would run all the time. GOGC overrides it.
func collectLessOften() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(400)
	}
}
