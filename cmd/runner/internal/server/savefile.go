package server

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/recordfile"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/savefile"
	"github.com/lyrebird/lyrebird/runtime"
)

// saveFile is where the live game is saved. Only the room's goroutine uses it.
type saveFile struct {
	// game numbers the live game, from 1. holds is the one that the file has an earlier moment of, or zero.
	game, holds int
	// visited is set once the live game has had a client's player.
	visited bool
	// waiting is written in order. writing is set until it is empty.
	waiting []pendingSave
	writing bool
}

type pendingSave struct {
	save *runtime.Save
	game int
}

// autosave saves the live game, unless the last save is still being written.
func (r *room) autosave() {
	if !r.saveFile.writing {
		r.queueSave()
	}
}

// endSavedGame comes before another game takes the live one's place. If the live one is worth keeping, the file gets
// its last moment, and the next save will set that aside.
func (r *room) endSavedGame() {
	f := &r.saveFile
	if r.keepsWorld() && (f.holds == f.game || f.visited) {
		r.queueSave()
	}
	f.game++
	f.visited = false
}

// queueSave saves the live game, if there is one. Only the snapshot delays it.
func (r *room) queueSave() {
	if r.live.game == nil {
		return
	}
	save, err := r.live.game.Save()
	if err != nil {
		r.saved(0, err)
		return
	}
	f := &r.saveFile
	f.waiting = append(f.waiting, pendingSave{save, f.game})
	if !f.writing {
		r.writeNext()
	}
}

func (r *room) writeNext() {
	f := &r.saveFile
	f.writing = len(f.waiting) > 0
	if !f.writing {
		return
	}
	next, holds, path := f.waiting[0], f.holds, r.config.Save
	f.waiting = slices.Delete(f.waiting, 0, 1)
	go func() {
		var kept string
		var err error
		if holds != next.game {
			kept, err = savefile.KeepCopy(path, next.save)
		}
		if err == nil {
			holds = next.game // what the file held is safe, even if this write fails
			err = bindings.WriteSaveFile(path, next.save)
		}
		r.handed <- func() {
			f.holds = holds
			if kept != "" {
				r.config.Log.Info("%s", savefile.Notice(path, kept))
			}
			r.saved(next.save.Tick(), err)
			r.writeNext()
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
	resumes := savefile.Resumes(c.Load, c.Save)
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
