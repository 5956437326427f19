package watch

import (
	"errors"
	"os"
	"strings"
	"testing"
	"time"
)

func TestWindowsFindsEveryEditWithoutAWatch(t *testing.T) {
	p := newProject(t)
	c := p.config()
	c.Poll = 10 * time.Millisecond
	w := systemFor("windows").watch(c)
	defer w.Close()
	if w.notifier.source != nil {
		t.Fatal("it watches folders, so their parents cannot be renamed")
	}
	p.editInEveryWay(w)
}

// desk is a watcher for Windows that scans only when it is told to.
type desk struct {
	project
	*Watcher
	// held makes opening fail, as if another program had every file.
	held     bool
	opened   []*os.File
	warnings []string
}

func newDesk(t *testing.T) *desk {
	d := &desk{project: newProject(t)}
	errHeld := errors.New("sharing violation")
	sys := systemFor("windows")
	open := sys.open
	sys.busy = func(err error) bool { return errors.Is(err, errHeld) }
	sys.open = func(path string) (*os.File, error) {
		if d.held {
			return nil, errHeld
		}
		file, err := open(path)
		d.opened = append(d.opened, file)
		return file, err
	}
	c := d.project.config()
	c.Warn = func(err error) { d.warnings = append(d.warnings, err.Error()) }
	d.Watcher = sys.newWatcher(c)
	d.notifier = &notifier{}
	d.rescan(nil, false)
	d.signalled = d.latest
	return d
}

// expectScan scans once, and checks how many files that opened, that it closed them, and whether it signalled.
func (d *desk) expectScan(when string, opens int, signal bool) {
	d.Helper()
	d.opened = nil
	d.look(d.latest)
	signalled := len(d.changes) > 0
	if signalled {
		<-d.changes
	}
	if len(d.opened) != opens || signalled != signal {
		d.Fatalf("%s, it opened %d files and the signal was %v; want %d and %v", when, len(d.opened), signalled, opens, signal)
	}
	for _, file := range d.opened {
		if !errors.Is(file.Close(), os.ErrClosed) {
			d.Fatalf("%s, it left %s open", when, file.Name())
		}
	}
}

func TestWindowsOpensNoFileWhileItIsSaved(t *testing.T) {
	d := newDesk(t)
	d.write(dash, "half")
	d.expectScan("during a save", 0, false)
	d.write(dash, "half, and the rest")
	d.expectScan("at its end", 0, false)
	d.expectScan("after it", 1, true)
}

func TestWindowsOpensNoOldFileAgain(t *testing.T) {
	d := newDesk(t)
	d.must(os.Chtimes(d.path(dash), time.Time{}, time.Now().Add(-time.Hour)))
	d.expectScan("at the new time", 0, false)
	d.expectScan("once it is at rest", 1, false)
	d.write("game/features/other.lua", "1")
	d.expectScan("at a new neighbour", 0, false)
	d.expectScan("once that is at rest", 1, true)
}

func TestWindowsReadsAFileThatNeverRests(t *testing.T) {
	d := newDesk(t)
	text := "one"
	for scan := range maxQuiets + 1 {
		text += "."
		d.write(dash, text)
		if scan < maxQuiets {
			d.expectScan("while it grows", 0, false)
		}
	}
	d.expectScan("in the end", 1, true)
}

func TestWindowsWaitsForAHeldFile(t *testing.T) {
	d := newDesk(t)
	d.write(dash, "three")
	d.held = true
	for range maxQuiets - 1 {
		d.expectScan("while it is held", 0, false)
	}
	d.held = false
	d.expectScan("once it is free", 1, true)
	if len(d.warnings) > 0 {
		t.Errorf("it warned: %q", d.warnings)
	}
}

func TestWindowsWarnsOfAFileThatStaysHeld(t *testing.T) {
	d := newDesk(t)
	d.write(dash, "three")
	d.held = true
	for range maxQuiets {
		d.expectScan("while it is held", 0, false)
	}
	d.expectScan("on giving up", 0, true)
	if len(d.warnings) != 1 || !strings.Contains(d.warnings[0], "sharing violation") {
		t.Errorf("it warned: %q", d.warnings)
	}
	if next := d.look(d.latest); next != d.Watcher.config.Poll {
		t.Errorf("it still hurries, and scans again in %v", next)
	}
	d.held = false
	d.expectScan("once it is free", 1, true)
}
