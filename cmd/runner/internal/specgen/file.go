package specgen

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"strings"

	"github.com/lyrebird/lyrebird/bindings/safefile"
)

const firstLineStart = "-- Written by `runner replay --to-spec`"

// withChecksumLine puts a first line before a spec, by which it is known later as written here and unchanged since.
func withChecksumLine(text []byte) []byte {
	const format = "%s (%08x), which does not overwrite it once it is edited.\n%s"
	return fmt.Appendf(nil, format, firstLineStart, crc32.ChecksumIEEE(text), text)
}

// Replaceable reports whether a spec may be written at a path with nothing lost.
func Replaceable(path string) (bool, error) {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return true, nil
	}
	if err != nil {
		return false, err
	}
	if !info.Mode().IsRegular() {
		return false, errors.New("it is not a regular file; name one such as tests/fight_spec.lua")
	}
	text, err := os.ReadFile(path)
	_, rest, _ := bytes.Cut(text, []byte("\n"))
	return len(text) == 0 || bytes.Equal(text, withChecksumLine(rest)), err
}

// IsSpec reports whether a file is a spec, by its name or by having been written here.
func IsSpec(path string) bool {
	return strings.HasSuffix(path, "_spec.lua") || safefile.Check(path, firstLineStart, "spec") == nil
}

// Save writes a spec whole, or leaves the path as it was.
func (s *Spec) Save(path string) error { return safefile.Replace(path, s.Text) }
