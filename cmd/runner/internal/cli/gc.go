package cli

import (
	"os"
	"runtime"
	"runtime/debug"
)

// collectLessOften suits a process that plays game after game. Games leave much garbage and little that lives, so by
// default the collector would run all the time. GOGC overrides it.
func collectLessOften() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(400)
	}
}

// paddedHeap suits a server. Its clients' messages are much garbage beside a small world, but a world may also be huge, and
// five times that is too much memory. Padding that is never touched takes none, and yet has the collector wait until as
// much again is garbage. Call release when the server has stopped.
func paddedHeap() (release func()) {
	const paddingBytes = 64 << 20
	padding := make([]byte, paddingBytes)
	return func() { runtime.KeepAlive(padding) }
}
