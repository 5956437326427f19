// Package asset knows the images, sounds and models that features may have: their formats, names and contents.
package asset

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

// The limits on one file, and on all such files in a feature's folder.
const (
	MostBytes        = 8 << 20
	MostFeatureBytes = 128 << 20
)

// Sort is what an asset can be used for, as messages word it.
type Sort string

// The sorts.
const (
	Image Sort = "an image"
	Sound Sort = "a sound"
	Model Sort = "a model"
)

// Format is a kind of file. A file's extension alone decides its format, so no content can choose how it is served.
type Format struct {
	Name        string
	Sort        Sort
	ContentType string
	Extensions  []string
	// signature matches the first bytes of such a file, each taken as one character.
	signature *regexp.Regexp
}

var formats = []*Format{
	{"PNG", Image, "image/png", []string{".png"}, regexp.MustCompile(`^\x89PNG`)},
	{"JPEG", Image, "image/jpeg", []string{".jpg", ".jpeg"}, regexp.MustCompile(`^\xff\xd8\xff`)},
	{"WebP", Image, "image/webp", []string{".webp"}, regexp.MustCompile(`^(?s)RIFF....WEBP`)},
	{"Ogg", Sound, "audio/ogg", []string{".ogg"}, regexp.MustCompile(`^OggS`)},
	{"MP3", Sound, "audio/mpeg", []string{".mp3"}, regexp.MustCompile(`^(ID3|\xff[\xe0-\xff])`)},
	{"WAV", Sound, "audio/wav", []string{".wav"}, regexp.MustCompile(`^(?s)RIFF....WAVE`)},
	{"GLB", Model, "model/gltf-binary", []string{".glb"}, regexp.MustCompile(`^glTF`)},
}

// FormatOf returns the format that a file's name promises, or nil if it is no asset.
func FormatOf(name string) *Format {
	extension := strings.ToLower(path.Ext(name))
	for _, f := range formats {
		if slices.Contains(f.Extensions, extension) {
			return f
		}
	}
	return nil
}

// Extensions lists those of all formats.
func Extensions() (list []string) {
	for _, f := range formats {
		list = append(list, f.Extensions...)
	}
	return list
}

// Recognize returns the format that some content begins as, or nil. It is not http.DetectContentType, which knows neither
// GLB nor MP3 without a tag, and would bring net/http into a room that is built for a browser.
func Recognize(data []byte) *Format {
	const longestSignature = 12
	var start []rune
	for _, b := range data[:min(len(data), longestSignature)] {
		start = append(start, rune(b))
	}
	for _, f := range formats {
		if f.signature.MatchString(string(start)) {
			return f
		}
	}
	return nil
}

const prefix = "asset:"

// Name returns what scripts and clients call a feature's file.
func Name(feature, file string) string { return prefix + feature + "/" + file }

// Split is the inverse of [Name], and reports whether a text is such a name.
func Split(name string) (feature, file string, ok bool) {
	rest, hasPrefix := strings.CutPrefix(name, prefix)
	feature, file, hasSlash := strings.Cut(rest, "/")
	return feature, file, hasPrefix && hasSlash
}
