package inuse

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// OpenShared opens a file to read, and lets other programs delete it or move it away meanwhile.
//
// On Windows [os.Open] leaves out FILE_SHARE_DELETE, and an [os.Root] gives it. Even so, MoveFileEx cannot move
// another file onto one that is open, so close it soon.
func OpenShared(path string) (*os.File, error) {
	info, err := os.Lstat(path)
	// A root follows no link that leads out of it.
	if err == nil && info.Mode()&fs.ModeSymlink != 0 {
		path, err = filepath.EvalSymlinks(path)
	}
	if err != nil {
		return nil, err
	}
	file, err := os.OpenInRoot(filepath.Dir(path), filepath.Base(path))
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		failure.Path = path
	}
	return file, err
}
