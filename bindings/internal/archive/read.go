// Package archive is the file format of packed features: a zip of one feature's folder.
package archive

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// The limits of an archive. MostBytes holds both for the zip and for all that it unpacks to.
const (
	MostBytes   = 32 << 20
	MostEntries = 4096
)

// entryFile marks the folder of a feature.
const entryFile = "feature.lua"

// The hints that several errors share.
const (
	repack = "pack the feature again with runner pack"
	shrink = "leave out what the game does not load, or install it as a folder"
)

// Feature is the contents of an archive.
type Feature struct {
	// Name is that of the folder around the files, without a version. It is empty if there is none.
	Name string
	// Files is keyed by the path within that folder, with forward slashes.
	Files map[string][]byte
}

// IsZip reports whether a file is named as an archive.
func IsZip(name string) bool { return strings.EqualFold(path.Ext(name), ".zip") }

// suffix matches a version, and the number that a browser gives to a second download.
var suffix = regexp.MustCompile(`([-_ ]v?\d+(\.\d+){1,2}([-+][0-9A-Za-z.+-]+)?)?( ?\(\d+\))?$`)

// Unversioned returns the name of a file or folder without the version at its end.
func Unversioned(name string) string { return suffix.ReplaceAllString(name, "") }

// Read checks an archive, and returns those of its feature's files that are wanted.
func Read(from io.Reader, wanted func(name string) bool) (*Feature, error) {
	r, err := openZip(from)
	if err != nil {
		return nil, err
	}
	entries, err := list(r)
	if err != nil {
		return nil, err
	}
	folder, err := featureFolder(entries)
	if err != nil {
		return nil, err
	}

	// Files that are not wanted are unpacked too, so that damage and the limit count for the whole archive.
	feature := &Feature{Name: featureName(folder, r.Comment), Files: map[string][]byte{}}
	left := uint64(MostBytes)
	for _, e := range entries {
		content, err := e.unpack(left)
		if err != nil {
			return nil, err
		}
		left -= uint64(len(content))

		name, inside := strings.CutPrefix(e.path, folder)
		if !inside || !wanted(name) {
			continue
		}
		if !utf8.ValidString(name) {
			return nil, fmt.Errorf("the name of the entry %q is not UTF-8; %s", e.Name, repack)
		}
		feature.Files[name] = content
	}
	return feature, nil
}

// openZip reads a whole zip into memory.
func openZip(from io.Reader) (*zip.Reader, error) {
	data, err := io.ReadAll(io.LimitReader(from, MostBytes+1))
	if err != nil {
		return nil, err
	}
	if len(data) > MostBytes {
		return nil, tooLarge("it is")
	}
	r, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	// An insecure path is refused later, with a message that names it.
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, errors.New("it is not a zip, or is cut short; fetch it again, or " + repack)
	}
	return r, nil
}

// featureName returns the name that a feature's folder gives it, or "". [Write] adds no version, so in an archive
// with its comment, whatever looks like one is a part of the name.
func featureName(folder, comment string) string {
	name := path.Base(folder)
	switch {
	case folder == "" || !utf8.ValidString(name):
		return ""
	case comment == mark:
		return name
	}
	return Unversioned(name)
}

func tooLarge(subject string) error {
	return fmt.Errorf("%s over the limit of %d MB; %s", subject, MostBytes>>20, shrink)
}

// featureFolder returns the folder of the outermost entry file, with a slash at its end unless it is the top.
func featureFolder(entries []entry) (string, error) {
	var folders []string
	for _, e := range entries {
		folder, file := path.Split(e.path)
		if file == entryFile {
			folders = append(folders, folder)
		}
	}
	if len(folders) == 0 {
		return "", fmt.Errorf("it has no %s; zip a feature's folder, or move it out of the features", entryFile)
	}
	outermost := slices.Min(folders)
	for _, folder := range folders {
		if !strings.HasPrefix(folder, outermost) {
			const hint = "unpack it, or pack each by itself"
			return "", fmt.Errorf("it has several features, %q and %q; %s", outermost+entryFile, folder+entryFile, hint)
		}
	}
	return outermost, nil
}
