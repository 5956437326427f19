package bindings

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/lyrebird/lyrebird/bindings/safefile"
	"github.com/lyrebird/lyrebird/runtime"
)

// Save returns the state of the game's world, and which features were turned on and off. [GameConfig.Save] goes on from it.
func (g *Game) Save() (*runtime.Save, error) { return g.session.Save() }

// ReadSaveFile reads a save file. The error names the file, and says what is wrong with it.
func ReadSaveFile(path string) (*runtime.Save, error) {
	save, err := readSaveFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		err = errors.New("there is no such file; make one with --save")
	}
	return save, fileError("cannot load", path, err)
}

func readSaveFile(path string) (*runtime.Save, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // nothing was written
	return runtime.ReadSave(file)
}

// WriteSaveFile writes a save file so that, whatever happens meanwhile, the path holds either the whole of it or
// what it held before. It refuses a path that is in no folder, is read-only, or holds something other than a save.
func WriteSaveFile(path string, save *runtime.Save) error {
	if err := CheckSaveFile(path); err != nil {
		return err
	}
	data, err := save.MarshalBinary()
	if err != nil {
		return err
	}
	if err := safefile.Replace(path, data); err != nil {
		return fmt.Errorf("%w; any earlier save there is whole", fileError("cannot save to", path, err))
	}
	return nil
}

// CheckSaveFile returns an error if a path is in no folder, is read-only, or holds something other than a save.
//
// Deprecated: It serves the runner command, and keeps working. A host needs only [WriteSaveFile], which makes the same
// check.
func CheckSaveFile(path string) error {
	return fileError("cannot save to", path, safefile.Check(path, runtime.SaveMagic, "save"))
}

// fileError returns "action path: cause", or nil for nil. It drops the path that the error itself names, which may be that
// of a temporary file.
func fileError(action, path string, err error) error {
	if err == nil {
		return nil
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	return fmt.Errorf("%s %s: %w", action, path, err)
}
