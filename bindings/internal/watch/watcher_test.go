package watch

import (
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/fsnotify/fsnotify"
)

const (
	// patience only turns a hang into a failure.
	patience = 20 * time.Second
	// lull gives a wrong signal the chance to arrive.
	lull = 100 * time.Millisecond
	dash = "game/features/dash/feature.lua"
)

// project is a temporary folder whose game/features is watched.
type project struct {
	*testing.T
	dir string
}

func newProject(t *testing.T) project {
	t.Parallel()
	p := project{t, t.TempDir()}
	p.write(dash, "one")
	return p
}

func (p project) config() Config {
	return Config{
		Roots: []string{p.path("game/features")},
		Match: func(path string) bool { return strings.HasSuffix(path, ".lua") },
		Quiet: 5 * time.Millisecond, Grace: 20 * time.Millisecond, Poll: time.Hour,
		Warn: func(err error) { p.Errorf("warned: %v", err) },
	}
}

func (p project) watch(c Config) *Watcher {
	w := New(c)
	p.Cleanup(w.Close)
	return w
}

func (p project) path(name string) string { return filepath.Join(p.dir, name) }

func (p project) must(err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
}

func (p project) write(name, content string) {
	p.must(os.MkdirAll(filepath.Dir(p.path(name)), 0o755))
	p.must(os.WriteFile(p.path(name), []byte(content), 0o644))
}

func (p project) rename(from, to string) { p.must(os.Rename(p.path(from), p.path(to))) }
func (p project) remove(name string)     { p.must(os.RemoveAll(p.path(name))) }

func (p project) link(target, name string) {
	if err := os.Symlink(p.path(target), p.path(name)); err != nil {
		p.Skipf("no symbolic links here: %v", err)
	}
}

// expectSignal also takes any further signals, so that they cannot answer for a later edit.
func (p project) expectSignal(w *Watcher, after string) {
	p.Helper()
	if !signals(w, patience) {
		p.Fatalf("no signal after %s", after)
	}
	for signals(w, lull) {
		p.Logf("another signal after %s", after)
	}
}

func (p project) expectSilence(w *Watcher, after string) {
	p.Helper()
	if signals(w, lull) {
		p.Fatalf("a signal after %s", after)
	}
}

func signals(w *Watcher, within time.Duration) bool {
	select {
	case <-w.Changes():
		return true
	case <-time.After(within):
		return false
	}
}

func (p project) editInEveryWay(w *Watcher) {
	for _, step := range []struct {
		name string
		edit func()
	}{
		{"a write of the same size", func() { p.write(dash, "two") }},
		{"an atomic save", func() { p.write("next", "three"); p.rename("next", dash) }},
		{"emptying", func() { p.write(dash, "") }},
		{"a new folder", func() { p.write("game/features/a/b/c.lua", "1") }},
		{"a write in it", func() { p.write("game/features/a/b/c.lua", "2") }},
		{"renaming it", func() { p.rename("game/features/a", "game/features/z") }},
		{"a write under the new name", func() { p.write("game/features/z/b/c.lua", "3") }},
		{"remaking it", func() { p.remove("game/features/z"); p.write("game/features/z/b/c.lua", "4") }},
		{"a write in the remade folder", func() { p.write("game/features/z/b/c.lua", "5") }},
		{"deleting it", func() { p.remove("game/features/z") }},
		{"replacing the root", func() { p.rename("game/features", "old"); p.write(dash, "four") }},
		{"a write in the new root", func() { p.write(dash, "five") }},
		{"deleting the root's parent", func() { p.remove("game") }},
		{"the root's return", func() { p.write(dash, "six") }},
		{"a linked folder", func() { p.write("mods/m/m.lua", "1"); p.link("mods/m", "game/features/m") }},
		{"a write behind the link", func() { p.write("mods/m/m.lua", "2") }},
		{"deleting the link's target", func() { p.remove("mods/m") }},
		{"the target's return", func() { p.write("mods/m/m.lua", "3") }},
		{"a linked file", func() { p.write("lib/l.lua", "1"); p.link("lib/l.lua", "game/features/l.lua") }},
		{"a write to its target", func() { p.write("lib/l.lua", "2") }},
		{"a write beside a circular link", func() { p.link("game/features", "game/features/dash/up"); p.write(dash, "7") }},
	} {
		step.edit()
		p.expectSignal(w, step.name)
	}
}

func TestEventsAloneFindEveryEdit(t *testing.T) {
	p := newProject(t)
	p.editInEveryWay(p.watch(p.config()))
}

func TestPollingAloneFindsEveryEdit(t *testing.T) {
	p := newProject(t)
	c := p.config()
	c.Poll = 10 * time.Millisecond
	w := systemFor("linux").newWatcher(c)
	w.start(&notifier{})
	defer w.Close()
	p.editInEveryWay(w)
}

func TestRootMayBeMissingAtFirst(t *testing.T) {
	p := newProject(t)
	p.remove("game")
	w := p.watch(p.config())
	p.expectSilence(w, "starting")
	p.write(dash, "one")
	p.expectSignal(w, "making the root")
}

func TestOnlyContentCounts(t *testing.T) {
	p := newProject(t)
	c := p.config()
	c.Grace = time.Hour
	w := p.watch(c)
	for _, name := range []string{"4913", ".feature.lua.swp", ".#feature.lua", ".git/hook.lua", "notes.txt"} {
		p.write("game/features/dash/"+name, "junk")
	}
	p.expectSilence(w, "junk")
	p.rename(dash, dash+"~")
	p.expectSilence(w, "moving to a backup")
	p.write(dash, "")
	p.expectSilence(w, "an empty file")
	p.write(dash, "one")
	p.expectSilence(w, "the same content")
	p.write(dash, "two")
	p.expectSignal(w, "new content")
	p.write(dash, "one")
	p.expectSignal(w, "going back")
}

func TestNoiseDoesNotStarveTheSignal(t *testing.T) {
	p := newProject(t)
	c := p.config()
	c.Quiet = 50 * time.Millisecond
	w := p.watch(c)
	p.write(dash, "two")
	for i := 0; !signals(w, time.Millisecond); i++ {
		if i > int(patience/time.Millisecond) {
			t.Fatal("no signal")
		}
		p.write("game/features/log.txt", strconv.Itoa(i))
	}
}

func TestAbsentFilesCannotHoldTheSignalForever(t *testing.T) {
	w := systemFor("linux").newWatcher(Config{Grace: time.Second})
	for second := range maxGraces + 1 {
		if len(w.changes) != 0 {
			t.Fatalf("signalled before second %d", second)
		}
		w.latest = snapshot{strconv.Itoa(second): {empty: true}}
		w.judge(time.Unix(int64(second), 0))
	}
	if len(w.changes) != 1 {
		t.Fatal("no signal")
	}
}

func TestWatchLimitWarnsOnceAndPolls(t *testing.T) {
	p := newProject(t)
	c := p.config()
	var warnings []string
	c.Poll, c.Warn = 10*time.Millisecond, func(err error) { warnings = append(warnings, err.Error()) }
	w := systemFor("linux").newWatcher(c)
	n := newNotifier(w.warn)
	n.add = func(string) error { return syscall.ENOSPC }
	w.start(n)
	p.write(dash, "two")
	p.expectSignal(w, "a write")
	w.Close()
	if len(warnings) != 1 || !strings.Contains(warnings[0], "max_user_watches") {
		t.Errorf("got warnings %q, want one that names the limit", warnings)
	}
}

func TestOverflowCausesAScan(t *testing.T) {
	p := newProject(t)
	w := systemFor("linux").newWatcher(p.config())
	n := newNotifier(w.warn)
	n.add = func(string) error { return os.ErrNotExist }
	w.start(n)
	defer w.Close()
	p.write(dash, "two")
	p.expectSilence(w, "a write whose event was lost")
	n.source.Errors <- fsnotify.ErrEventOverflow
	p.expectSignal(w, "an overflow")
}

func TestCloseLeavesNoGoroutine(t *testing.T) {
	before := runtime.NumGoroutine()
	w := New(Config{Roots: []string{t.TempDir()}})
	w.Close()
	w.Close()
	for tries := patience / time.Millisecond; runtime.NumGoroutine() > before; tries-- {
		if tries == 0 {
			t.Fatalf("%d goroutines, up from %d", runtime.NumGoroutine(), before)
		}
		time.Sleep(time.Millisecond)
	}
}
