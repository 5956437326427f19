// Package recordfile gives recordings their files, and never harms another file for one.
package recordfile

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/bindings/safefile"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// Folder is where recordings go that nobody named.
const Folder = "recordings"

// File is the file of one recording. Nothing on disk changes before the first Write.
type File struct {
	path string
	// numbered makes it take the first name that is free, and not replace a file.
	numbered bool
	file     *os.File
	// err is that of the first Write, which a game makes as it starts.
	err error
}

// At returns a file that will replace the recording at a path, if there is one. It refuses to replace anything else.
func At(path string) (*File, error) {
	if err := safefile.Check(path, bindings.RecordingMagic, "recording"); err != nil {
		return nil, cannotRecord(path, err)
	}
	return &File{path: path}, nil
}

func cannotRecord(path string, err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		err = errors.New("its folder does not exist; create it first")
	}
	return fmt.Errorf("cannot record to %s: %w", path, cmp.Or(errors.Unwrap(err), err))
}

// Fresh returns a new file in [Folder], named for an experience and the time.
func Fresh(experience string) *File {
	name := experience[strings.IndexByte(experience, ':')+1:]
	return &File{path: filepath.Join(Folder, name+time.Now().Format("-20060102-150405")+".lyrec"), numbered: true}
}

// Numbered returns a new file at a path, or if that is taken, at the first name that [safefile.Claim] finds free.
func Numbered(path string) *File {
	return &File{path: path, numbered: true}
}

// Path returns where the recording is. For a fresh file, that is settled by the first Write.
func (f *File) Path() string { return f.path }

// Write adds to the recording.
func (f *File) Write(data []byte) (int, error) {
	if f.file != nil {
		n, err := f.file.Write(data)
		if err != nil {
			err = cannotRecord(f.path, err)
		}
		return n, err
	}
	if err := f.create(data); err != nil {
		if f.file != nil {
			_ = f.file.Close() // the first error is the one to tell
		}
		f.file = nil
		f.err = cannotRecord(f.path, err)
		return 0, f.err
	}
	return len(data), nil
}

// create gives the file its name only once it holds its start, so that at any moment that name is a usable recording.
// A pipe or a device is written in place.
func (f *File) create(start []byte) error {
	info, err := os.Stat(f.path)
	if err == nil && !info.Mode().IsRegular() {
		f.file, err = os.OpenFile(f.path, os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		_, err = f.file.Write(start)
		return err
	}
	if err := f.writeStart(start); err != nil {
		return err
	}
	f.file, err = os.OpenFile(f.path, os.O_WRONLY|os.O_APPEND, 0)
	return err
}

// writeStart makes a regular file, and settles the path of a numbered one.
func (f *File) writeStart(start []byte) error {
	if !f.numbered {
		return safefile.Replace(f.path, start)
	}
	if err := os.MkdirAll(filepath.Dir(f.path), 0o777); err != nil {
		return err
	}
	free, err := safefile.Add(f.path, start)
	f.path = cmp.Or(free, f.path)
	return err
}

// Close closes the file, which may be nil. Close the game first.
func (f *File) Close() error {
	if f == nil || f.file == nil {
		return nil
	}
	_ = f.file.Sync() // pipes and devices cannot
	err := f.file.Close()
	f.file = nil
	if err != nil {
		return cannotRecord(f.path, err)
	}
	return nil
}

// Start starts a game that is recorded at a path, or with none, in a fresh file if its experience asks for that.
// Otherwise the file is nil. The config must have no writer of its own.
//
// A path that cannot be written is a fault, and the game is nil. A fresh file that cannot is a warning in the game.
func Start(catalog *bindings.Catalog, config bindings.GameConfig, path string) (*bindings.Game, *File, def.Faults) {
	var file *File
	if path == "" {
		// A patch may set the experience's record flag, so only a game that has started knows it.
		// A debugger must not see it start twice.
		undebugged := config
		undebugged.Debugger = nil
		game, faults := catalog.Start(undebugged)
		if game == nil || !game.World().Experience().Record {
			if config.Debugger != nil {
				game, faults = catalog.Start(config)
			}
			return game, nil, faults
		}
		file = Fresh(game.World().Experience().ID)
	} else {
		var err error
		file, err = At(path)
		if err != nil {
			return nil, nil, def.Faults{{Message: err.Error()}}
		}
	}

	config.Record = file
	game, faults := catalog.Start(config)
	switch {
	case game == nil:
		return game, nil, faults
	case file.err != nil && path != "":
		return nil, nil, append(faults, &def.Fault{Message: file.err.Error()})
	case file.err != nil:
		return game, nil, faults
	}
	return game, file, faults
}
