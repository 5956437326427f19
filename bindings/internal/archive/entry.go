package archive

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// longestName is in bytes.
const longestName = 1024

// entry is a file of an archive. Its path is clean, and has forward slashes.
type entry struct {
	*zip.File
	path string
}

// list checks every name, and returns the files that are not hidden.
func list(r *zip.Reader) (entries []entry, err error) {
	if len(r.File) > MostEntries {
		return nil, fmt.Errorf("it has %d entries, over the limit of %d; %s", len(r.File), MostEntries, shrink)
	}
	seen := names{}
	for _, f := range r.File {
		name := strings.ReplaceAll(f.Name, `\`, "/")
		if err := checkEntry(f, name); err != nil {
			return nil, err
		}
		isFolder := strings.HasSuffix(name, "/") || f.Mode().IsDir()
		name = path.Clean(name)
		if Hidden(name) {
			continue
		}
		if err := seen.add(name, isFolder); err != nil {
			return nil, err
		}
		if !isFolder {
			entries = append(entries, entry{File: f, path: name})
		}
	}
	return entries, nil
}

// rooted matches a path that starts at the root or at a drive.
var rooted = regexp.MustCompile(`^(/|[A-Za-z]:)`)

// checkEntry refuses what would not be safe to unpack. Name is the entry's, with forward slashes.
func checkEntry(f *zip.File, name string) error {
	switch {
	case len(name) > longestName:
		return fmt.Errorf("the name of the entry %.80q… is over the limit of %d bytes; shorten it", f.Name, longestName)
	case rooted.MatchString(name) || slices.Contains(strings.Split(name, "/"), ".."):
		return fmt.Errorf("the entry %q leads outside the zip; remove it, or %s", f.Name, repack)
	case f.Mode()&fs.ModeType&^fs.ModeDir != 0:
		return fmt.Errorf("the entry %q is a link or another special file; put the file itself there, or %s", f.Name, repack)
	}
	return nil
}

// Hidden reports whether a path is, or is within, a dot file or the folder that macOS adds to a zip.
func Hidden(name string) bool {
	isHidden := func(part string) bool { return strings.HasPrefix(part, ".") || part == "__MACOSX" }
	return slices.ContainsFunc(strings.Split(name, "/"), isHidden)
}

// names holds each file and folder of an archive, by its path without case.
type names map[string]named

type named struct {
	path     string
	isFolder bool
}

// add notes a path and the folders that lead to it. It refuses one that would land on an earlier one on some system.
func (n names) add(name string, isFolder bool) error {
	for name != "." {
		key := name
		if utf8.ValidString(name) {
			key = strings.ToLower(strings.ToUpper(name))
		}
		first, taken := n[key]
		switch {
		case !taken:
			n[key] = named{path: name, isFolder: isFolder}
		case first.path != name:
			const why = "differ only in case, so they are one on macOS and Windows"
			return fmt.Errorf("the entries %q and %q %s; rename one", first.path, name, why)
		case !first.isFolder || !isFolder:
			return fmt.Errorf("the entry %q is in it twice; remove one, or %s", name, repack)
		}
		name = path.Dir(name)
		isFolder = true
	}
	return nil
}

// unpack returns a file's content, unless that is more than some bytes. It never reads more, whatever the header says.
func (e entry) unpack(most uint64) ([]byte, error) {
	const encrypted = 1
	if e.Flags&encrypted != 0 {
		return nil, fmt.Errorf("the entry %q needs a password; zip it without one", e.Name)
	}
	if e.UncompressedSize64 > most {
		return nil, tooLarge(fmt.Sprintf("with the entry %q it unpacks to", e.Name))
	}

	r, err := e.Open()
	if errors.Is(err, zip.ErrAlgorithm) {
		return nil, fmt.Errorf("the entry %q is compressed in an unusual way; zip it with Deflate, or %s", e.Name, repack)
	}
	if err != nil {
		return nil, e.damaged()
	}
	defer r.Close()

	content, err := io.ReadAll(io.LimitReader(r, int64(e.UncompressedSize64)+1))
	if err != nil || uint64(len(content)) != e.UncompressedSize64 {
		return nil, e.damaged()
	}
	return content, nil
}

func (e entry) damaged() error {
	const problem = "is damaged, or is not of the size that its header gives"
	return fmt.Errorf("the entry %q %s; fetch the zip again, or %s", e.Name, problem, repack)
}
