package project

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/lyrebird/lyrebird/features"
	"github.com/lyrebird/lyrebird/scripts"
)

// entryFile is the file that makes a folder a feature.
const entryFile = "feature.lua"

var (
	nameCharacters = regexp.MustCompile(`^[\pL\p{Nd}][\pL\p{Nd}\pM_-]*$`)
	separators     = regexp.MustCompile(`[^\pL\p{Nd}\pM]+`)
	// Windows keeps the names of devices for itself, and the runtime and the specs have IDs of their own.
	reservedName = regexp.MustCompile(`^(?i:con|prn|aux|nul|com\d|lpt\d|lyrebird|spec|testdata)$`)
)

// isValidName reports whether a name can become a folder, an ID and a part of a tag. The length is not in the pattern,
// since a counted repeat of these large classes takes milliseconds to compile, at the start of every command.
func isValidName(name string) bool {
	return nameCharacters.MatchString(name) && utf8.RuneCountInString(name) <= 64
}

// CheckName says why a new feature cannot have a name.
func CheckName(name string) error {
	if reservedName.MatchString(name) {
		return fmt.Errorf("the name %q is reserved; choose another, such as my_%s", name, name)
	}
	if isValidName(name) {
		return nil
	}
	example := strings.Trim(separators.ReplaceAllString(name, "_"), "_")
	if !isValidName(example) {
		example = "double_jump"
	}
	const rule = "start with a letter or digit, and use up to 64 letters, digits, _ and -"
	return fmt.Errorf("%q cannot name a feature; "+rule+", as in %s", name, example)
}

// IsFeature reports whether a folder is one feature's own.
func IsFeature(dir string) bool { return exists(filepath.Join(dir, entryFile)) }

// IsBuiltIn reports whether a feature ships in the program.
func IsBuiltIn(name string) bool {
	_, err := fs.Stat(features.FS, name+"/"+entryFile)
	return err == nil
}

// AddFeature makes a feature in a folder of features, and returns the files that it wrote. The name of a built-in
// feature gives a copy of that.
func AddFeature(dir, name string) ([]string, error) {
	if IsFeature(dir) {
		return nil, fmt.Errorf("%s is a feature, and cannot hold another; give --features a folder of features", dir)
	}
	// Names that differ only in case would be one folder on macOS and Windows.
	entries, _ := os.ReadDir(dir) // writing will tell what is wrong with it
	for _, entry := range entries {
		if strings.EqualFold(entry.Name(), name) {
			return nil, fmt.Errorf("%s already exists; choose another name", filepath.Join(dir, entry.Name()))
		}
	}
	tree, err := startingFiles(name)
	if err != nil {
		return nil, err
	}
	return create(filepath.Join(dir, name), tree)
}

// startingFiles returns those of the built-in feature of a name, or else the template with the name filled in.
func startingFiles(name string) (files, error) {
	if IsBuiltIn(name) {
		return readTree(features.FS, name)
	}
	template, err := readTree(scripts.FS, "templates/feature")
	rename := strings.NewReplacer("my_feature", name, "MyFeature", camelCase(name))
	tree := files{}
	for file, data := range template {
		tree[rename.Replace(file)] = []byte(rename.Replace(string(data)))
	}
	return tree, err
}

func camelCase(name string) string {
	var joined []rune
	for _, word := range separators.Split(name, -1) {
		if letters := []rune(word); len(letters) > 0 {
			joined = append(joined, unicode.ToUpper(letters[0]))
			joined = append(joined, letters[1:]...)
		}
	}
	return string(joined)
}
