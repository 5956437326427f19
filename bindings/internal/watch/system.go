package watch

import (
	"os"
	"time"

	"github.com/lyrebird/lyrebird/bindings/internal/inuse"
)

// system is how an operating system lets files be followed. It is a value, so that any system can test the others'.
type system struct {
	// handlesBlock means that whatever is open gets in the way of other programs.
	//
	// On Windows a folder cannot be renamed while anything below it is open. A watch of fsnotify keeps its folder open,
	// and cannot cover subfolders, so there the watcher sets none and polls. An open file can also fail an editor's
	// save, so it opens a changed file only once that has looked the same in two scans.
	handlesBlock bool
	// poll is the default of [Config.Poll].
	poll time.Duration
	open func(path string) (*os.File, error)
	// busy reports whether an error of open may pass once another program closes the file.
	busy func(error) bool
}

func systemFor(goos string) system {
	if goos == "windows" {
		return system{handlesBlock: true, poll: 250 * time.Millisecond, open: inuse.OpenShared, busy: inuse.Busy}
	}
	return system{poll: time.Second, open: os.Open, busy: inuse.Busy}
}
