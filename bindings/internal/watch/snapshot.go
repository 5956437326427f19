package watch

import (
	"crypto/sha256"
	"io"
	"io/fs"
	"os"
	"time"
)

// clockGrain is the coarsest resolution of modification times in use, which is FAT's.
const clockGrain = 2 * time.Second

// snapshot holds the matching files by path.
type snapshot map[string]file

// file is what a scan knows of one file.
type file struct {
	info  fs.FileInfo
	hash  [sha256.Size]byte // zero if the file could not be read
	empty bool
	// settled means that the file was old enough, when read, for another write to change its time.
	settled bool
	// failed means that it could not be read, and that this was reported.
	failed bool
}

// compare reports whether s differs from old, and which of the differing files are missing or empty.
func (s snapshot) compare(old snapshot) (changed bool, absent []string) {
	for path, f := range s {
		if before, ok := old[path]; !ok || before.hash != f.hash {
			changed = true
			if f.empty {
				absent = append(absent, path)
			}
		}
	}
	for path := range old {
		if _, ok := s[path]; !ok {
			changed = true
			absent = append(absent, path)
		}
	}
	return changed, absent
}

// current reports whether info shows that the file need not be read again.
func (f file) current(info fs.FileInfo) bool { return f.settled && f.looksLike(info) }

// looksLike reports whether info shows no change since the file was last seen.
func (f file) looksLike(info fs.FileInfo) bool {
	return f.info != nil && f.info.Size() == info.Size() && f.info.Mode() == info.Mode() &&
		f.info.ModTime().Equal(info.ModTime()) && os.SameFile(f.info, info)
}

// readFile hashes a file. After an error, the result has only the info.
func (sys system) readFile(path string, info fs.FileInfo) (file, error) {
	// Windows looks up which file an info is of only when it is first compared. By then another may have its path.
	os.SameFile(info, info)
	f := file{info: info}
	settled := time.Since(info.ModTime()).Abs() > clockGrain
	content, err := sys.open(path)
	if err != nil {
		return f, err
	}
	defer func() { _ = content.Close() }()
	hash := sha256.New()
	size, err := io.Copy(hash, content)
	if err != nil {
		return f, err
	}
	hash.Sum(f.hash[:0])
	f.empty = size == 0
	f.settled = settled
	return f, nil
}
