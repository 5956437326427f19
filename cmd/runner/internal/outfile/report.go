// Package outfile looks after the files that flags name for output, so that none takes the place of a file of another kind.
package outfile

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/lyrebird/lyrebird/bindings/safefile"
)

// Report is a file that a command writes whole, once its work is done.
type Report struct {
	Path string
	// Magic is how every report of this kind begins, in every release. Kind names it in a refusal.
	Magic, Kind string
	// MakesFolder lets the path lead through folders that do not exist yet.
	MakesFolder bool

	// stream is set if the path names stdout or stderr, as /dev/stdout does, and that is redirected to a file. The
	// command's own text will be in that file by the time of writing.
	stream *os.File
	// appends is set if the stream's file held other text from the start, which the report must follow and not replace.
	appends bool
}

// Prepare finds out before the work whether the report can be written, and leaves any earlier one as it is.
func (r *Report) Prepare() error {
	r.stream = redirectedTo(r.Path)
	err := r.check()
	if r.stream != nil {
		r.appends = err != nil
		return nil
	}
	if err != nil {
		return err
	}
	return Probe(r.Path)
}

// Write writes a report that was prepared. It does so in place, which works for a file mounted into a container too.
func (r *Report) Write(data []byte) error {
	if r.appends {
		_, err := r.stream.Write(data)
		return err
	}
	if r.stream == nil {
		// The work may have taken long enough for another file to get the name.
		if err := r.check(); err != nil {
			return err
		}
	}
	return os.WriteFile(r.Path, data, 0o666)
}

// check makes the folder, if it may, and fails if a file of another kind is at the path.
func (r *Report) check() error {
	if r.MakesFolder {
		if err := os.MkdirAll(filepath.Dir(r.Path), 0o777); err != nil {
			return err
		}
	}
	// Git on Windows gives a report that was committed other line ends.
	if safefile.Check(r.Path, strings.ReplaceAll(r.Magic, "\n", "\r\n"), r.Kind) == nil {
		return nil
	}
	return safefile.Check(r.Path, r.Magic, r.Kind)
}

// redirectedTo returns the standard stream that goes to the regular file at a path, or nil.
func redirectedTo(path string) *os.File {
	target, _ := os.Stat(path) // SameFile takes nil
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		info, _ := stream.Stat()
		if os.SameFile(info, target) && info.Mode().IsRegular() {
			return stream
		}
	}
	return nil
}
