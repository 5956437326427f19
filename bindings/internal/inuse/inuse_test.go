package inuse

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

var errHeld = errors.New("sharing violation")

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// readHeld reads a file that another program lets go of after a time. It returns how long it paused in all.
func readHeld(held time.Duration, then error) (text string, paused time.Duration, err error) {
	try := func() (string, error) {
		if paused < held {
			return "", &fs.PathError{Op: "open", Path: "feature.lua", Err: errHeld}
		}
		return "text", then
	}
	busy := func(err error) bool { return errors.Is(err, errHeld) }
	text, err = retry(try, busy, func(pause time.Duration) { paused += pause })
	return text, paused, err
}

func TestRetryOutwaitsAShortHold(t *testing.T) {
	for _, held := range []time.Duration{0, time.Millisecond, 100 * time.Millisecond, time.Second} {
		text, paused, err := readHeld(held, nil)
		if text != "text" || err != nil || paused > 2*held {
			t.Errorf("held for %v: got %q and %v after %v", held, text, err, paused)
		}
	}
}

func TestRetryGivesUpWithTheCure(t *testing.T) {
	_, paused, err := readHeld(time.Hour, nil)
	if paused > 2*time.Second || !errors.Is(err, errHeld) || !strings.Contains(errors.Unwrap(err).Error(), "close it there") {
		t.Errorf("got %v after %v", err, paused)
	}
}

func TestRetryDoesNotWaitOnOtherErrors(t *testing.T) {
	_, paused, err := readHeld(0, fs.ErrNotExist)
	if paused != 0 || !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v after %v", err, paused)
	}
}

func TestTheCureOfARenameNamesItsTarget(t *testing.T) {
	err := withHint(&os.LinkError{Op: "rename", Old: "draft", New: "world.lysave", Err: errHeld})
	if !errors.Is(err, errHeld) || !strings.HasPrefix(err.Error(), "rename world.lysave: sharing violation (if another program") {
		t.Errorf("got %v", err)
	}
}

func TestAFileMayBeMovedAwayWhileItIsRead(t *testing.T) {
	path := filepath.Join(t.TempDir(), "feature.lua")
	must(t, os.WriteFile(path, []byte("old"), 0o666))
	file, err := OpenShared(path)
	must(t, err)
	defer file.Close()
	must(t, Rename(path, path+"~"))
	must(t, os.WriteFile(path, []byte("new"), 0o666))
	text, err := io.ReadAll(file)
	if string(text) != "old" || err != nil {
		t.Errorf("read %q and %v", text, err)
	}
}

func TestOpenSharedFollowsLinksOutOfTheFolder(t *testing.T) {
	target, link := filepath.Join(t.TempDir(), "target.lua"), filepath.Join(t.TempDir(), "link.lua")
	if err := os.Symlink(target, link); err != nil {
		t.Skipf("no symbolic links here: %v", err)
	}
	for _, path := range []string{target, link} {
		_, err := OpenShared(path)
		if !errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), "target.lua") {
			t.Errorf("%s is missing, and gave %v", path, err)
		}
	}
	must(t, os.WriteFile(target, nil, 0o666))
	file, err := OpenShared(link)
	must(t, err)
	must(t, file.Close())
}

func TestASharedFolderReadsOnlyItsOwnFiles(t *testing.T) {
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "dash.zip"), []byte("zip"), 0o666))
	text, err := fs.ReadFile(sharedFolder(dir), "dash.zip")
	if string(text) != "zip" || err != nil {
		t.Errorf("read %q and %v", text, err)
	}
	for name, want := range map[string]error{"gone.zip": fs.ErrNotExist, "../dash.zip": fs.ErrInvalid} {
		file, err := sharedFolder(dir).Open(name)
		if file != nil || !errors.Is(err, want) {
			t.Errorf("%s gave %v and %v, want %v", name, file, err, want)
		}
	}
}
