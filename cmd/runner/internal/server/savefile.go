package server

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/bindings/safefile"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/recordfile"
)

// saveFile is where the live game is saved. Only the room's goroutine uses it.
type saveFile struct {
	// ours is set while the file holds an earlier moment of what is being played, and so may be replaced.
	ours    bool
	writing bool
	// games counts the times that ours was cleared.
	games int
}

// disown notes that a game has begun which the file does not hold.
func (f *saveFile) disown() { f.ours, f.games = false, f.games+1 }

// autosave saves the live game, unless the last save is still being written. Only the snapshot delays the game.
func (r *room) autosave() {
	f := &r.saveFile
	if r.live.game == nil || f.writing {
		return
	}
	save, err := r.live.game.Save()
	tick, ours, games := r.live.game.World().Tick(), f.ours, f.games
	f.writing = true
	go func() {
		var kept string
		if err == nil && !ours {
			kept, err = setAside(r.config.Save)
			ours = err == nil
		}
		if err == nil {
			err = bindings.WriteSaveFile(r.config.Save, save)
		}
		r.handed <- func() {
			if f.writing, f.ours = false, ours && games == f.games; kept != "" {
				r.config.Log.Info("%s held another game, which is kept as %s; to go on with a saved game, give --load", r.config.Save, kept)
			}
			r.saved(tick, err)
		}
	}()
}

func (r *room) saved(tick int64, err error) {
	switch {
	case err == nil:
		r.config.Log.Info("saved tick %d to %s", tick, r.config.Save)
	case r.stopping:
		r.failure = errors.Join(r.failure, err)
	default:
		r.config.Log.Warn(fmt.Errorf("the autosave failed, and the game goes on: %w", err))
	}
}

// setAside moves the save at a path, if there is one, to the first free numbered name, and returns that.
func setAside(path string) (kept string, err error) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return "", bindings.CheckSaveFile(path)
	}
	if err := bindings.CheckSaveFile(path); err != nil {
		return "", err
	}
	if kept, err = safefile.Claim(path); err == nil {
		if err = os.Rename(path, kept); err != nil {
			_ = os.Remove(kept) // it is empty
		}
	}
	if err != nil {
		return "", fmt.Errorf("cannot keep the earlier save at %s, so it is not replaced: %w", path, err)
	}
	return kept, nil
}

// openFiles reads the save to start from, and finds out now what would keep a file from being written later.
func (r *room) openFiles() (err error) {
	c := &r.config
	if c.Record != "" {
		if _, err := recordfile.At(c.Record); err != nil {
			return err
		}
		if err := checkFolder("record", c.Record); err != nil {
			return err
		}
	}
	resumes := c.Load != "" && sameFile(c.Load, c.Save)
	if c.Save != "" {
		if err := cmp.Or(bindings.CheckSaveFile(c.Save), checkFolder("save", c.Save)); err != nil {
			return err
		}
		if _, err := os.Stat(c.Save); errors.Is(err, fs.ErrNotExist) && resumes {
			c.Log.Info("%s does not exist yet, so a new game starts", c.Load)
			return nil
		}
	}
	if c.Load != "" {
		if r.setup.Save, err = bindings.ReadSaveFile(c.Load); resumes {
			r.resumed = r.setup.Save
		}
	}
	return err
}

func sameFile(a, b string) bool {
	one, _ := os.Stat(a) // SameFile takes nil
	other, _ := os.Stat(b)
	return filepath.Clean(a) == filepath.Clean(b) || os.SameFile(one, other)
}

func checkFolder(verb, path string) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil
	}
	probe, err := os.CreateTemp(filepath.Dir(path), ".probe-*")
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("cannot %s to %s: its folder does not exist; create it first", verb, path)
	} else if err != nil {
		return fmt.Errorf("cannot %s to %s: %w", verb, path, errors.Unwrap(err))
	}
	return errors.Join(probe.Close(), os.Remove(probe.Name()))
}
