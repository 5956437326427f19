package archive

import (
	"archive/zip"
	"bytes"
	"fmt"
	"hash/crc32"
	"maps"
	"slices"
	"strings"
)

// mark is the comment of a zip that [Write] made.
const mark = "Lyrebird feature"

// Write returns the archive of a feature. Its bytes follow from the names and contents alone: the files are in order,
// have one date and mode, and are not compressed, since compressors change between releases.
func Write(feature *Feature) ([]byte, error) {
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	for _, name := range slices.Sorted(maps.Keys(feature.Files)) {
		if strings.ContainsAny(name, `\:*?"<>|`) {
			return nil, fmt.Errorf(`the name %q is not allowed on Windows; rename it without \ : * ? " < > |`, name)
		}
		data := feature.Files[name]
		file, err := w.CreateRaw(header(feature.Name+"/"+name, data))
		if err != nil {
			return nil, err
		}
		_, _ = file.Write(data) // a buffer takes all
	}
	_ = w.SetComment(mark) // it is short enough
	if err := w.Close(); err != nil {
		return nil, err
	}
	// Reading it back refuses an archive that would not load.
	_, err := Read(bytes.NewReader(packed.Bytes()), func(string) bool { return true })
	return packed.Bytes(), err
}

// header describes a file that is stored as it is.
func header(name string, data []byte) *zip.FileHeader {
	const (
		unix        = 3 << 8
		version2    = 20
		utf8Names   = 1 << 11
		firstDay    = 1<<5 | 1 // 1 January 1980
		regularFile = 0o100644 << 16
	)
	return &zip.FileHeader{
		Name:               name,
		Method:             zip.Store,
		Flags:              utf8Names,
		CreatorVersion:     unix | version2,
		ReaderVersion:      version2,
		ModifiedDate:       firstDay, // CreateRaw ignores Modified
		ExternalAttrs:      regularFile,
		CRC32:              crc32.ChecksumIEEE(data),
		CompressedSize64:   uint64(len(data)),
		UncompressedSize64: uint64(len(data)),
	}
}

// Written reports whether a file on disk is an archive that [Write] made.
func Written(path string) bool {
	r, err := zip.OpenReader(path)
	if err != nil {
		return false
	}
	defer r.Close()
	return r.Comment == mark
}
