package server

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/bindings/room"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/savefile"
	"github.com/lyrebird/lyrebird/runtime"
)

// saver keeps the live game in the file of --save, and loses no other game by it. It belongs to the loop's goroutine.
type saver struct {
	loop *loop
	// resumed is what the file held at the start, if that was to be loaded.
	resumed *runtime.Save
	// live is nil until a game starts.
	live *bindings.Game
	// liveNumber numbers the live game, from 1. gameInFile is the one that the file has an earlier moment of, or zero.
	liveNumber, gameInFile int
	// queue is written in order. writing is set until all of it has been.
	queue   []pendingSave
	writing bool
}

// pendingSave is a moment of the game with a number.
type pendingSave struct {
	save *runtime.Save
	game int
}

// open finds out now what would keep the file from being written later, and returns the save to start from, if any.
func (s *saver) open() (*runtime.Save, error) {
	config := s.loop.config
	resumes := savefile.Resumes(config.Load, config.Save)
	if config.Save != "" {
		if err := checkSavePath(config.Save); err != nil {
			return nil, err
		}
		if _, err := os.Stat(config.Save); resumes && errors.Is(err, fs.ErrNotExist) {
			config.Log.Info("%s does not exist yet, so a new game starts", config.Load)
			return nil, nil
		}
	}
	if config.Load == "" {
		return nil, nil
	}
	save, err := bindings.ReadSaveFile(config.Load)
	if resumes {
		s.resumed = save
	}
	return save, err
}

// replace comes before another game takes the live one's place. If the live one is worth keeping, the file gets
// its last moment, and the next save will set that aside.
func (s *saver) replace(change room.Replacement) {
	config := s.loop.config
	worthKeeping := change.Visited || s.gameInFile == s.liveNumber
	if config.Save != "" && worthKeeping {
		s.save()
	}
	s.live = change.New
	s.liveNumber++

	switch {
	case change.Save == nil:
	case change.New.World().Finished() && !config.isPlayground():
		// It does not count as the game in the file, so the file keeps it as it is.
		const why = "the game of %s has finished, so a new one follows in 5s; runner play --load goes on with it"
		config.Log.Warn(fmt.Errorf(why, config.Load))
	case change.Save == s.resumed:
		s.gameInFile = s.liveNumber
	}
}

// autosave saves the live game, unless the last save is still being written.
func (s *saver) autosave() {
	if !s.writing {
		s.save()
	}
}

// save saves the live game, if there is one. The game waits for the snapshot, but not for the disk.
func (s *saver) save() {
	if s.live == nil {
		return
	}
	save, err := s.live.Save()
	if err != nil {
		s.report(0, err)
		return
	}
	s.queue = append(s.queue, pendingSave{save: save, game: s.liveNumber})
	if !s.writing {
		s.writeNext()
	}
}

func (s *saver) writeNext() {
	s.writing = len(s.queue) > 0
	if !s.writing {
		return
	}
	next := s.queue[0]
	s.queue = slices.Delete(s.queue, 0, 1)
	go s.write(next, s.gameInFile)
}

// write runs on a goroutine of its own. If the file holds another game, it keeps a copy of that first.
func (s *saver) write(next pendingSave, gameInFile int) {
	path := s.loop.config.Save
	var kept string
	var err error
	if gameInFile != next.game {
		kept, err = savefile.KeepCopy(path, next.save)
	}
	if err == nil {
		gameInFile = next.game // what the file held is safe, even if this write fails
		err = bindings.WriteSaveFile(path, next.save)
	}
	s.loop.handoffs <- func() {
		s.gameInFile = gameInFile
		if kept != "" {
			s.loop.config.Log.Info("%s", savefile.Notice(path, kept))
		}
		s.report(next.save.Tick(), err)
		s.live.World().Recycle(next.save)
		s.writeNext()
	}
}

func (s *saver) report(tick int64, err error) {
	config := s.loop.config
	switch {
	case err == nil:
		config.Log.Info("saved tick %d to %s", tick, config.Save)
	case s.loop.stopping:
		s.loop.fail(err)
	default:
		config.Log.Warn(fmt.Errorf("the autosave failed, and the game goes on: %w", err))
	}
}
