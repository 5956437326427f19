package inuse

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
)

// Folder is [os.DirFS] for files that a user may be saving. On Windows it opens them shared, and waits for busy ones.
func Folder(path string) fs.FS {
	if runtime.GOOS == "windows" {
		return sharedFolder(path)
	}
	return os.DirFS(path)
}

// sharedFolder is the path of a folder whose files are opened with [OpenShared].
type sharedFolder string

func (f sharedFolder) Open(name string) (fs.File, error) {
	local, err := filepath.Localize(name)
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrInvalid}
	}
	path := filepath.Join(string(f), local)
	file, err := Retry(func() (*os.File, error) { return OpenShared(path) })
	if err != nil {
		return nil, err
	}
	return file, nil
}
