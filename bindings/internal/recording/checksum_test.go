package recording_test

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/lyrebird/lyrebird/bindings/internal/recording"
)

// pins has, for each ChecksumVersion, a digest of the saved form's fields, and the checksum at the end of the arena's sample.
// A row never changes once a release has it.
var pins = map[int]string{
	1: "39c1b7c47c659ddf d83b72a01fc2fb1e",
}

// arenaSample returns a recording of the arena with checksums of version 1. It is never to be made again.
func arenaSample(t *testing.T) []byte {
	t.Helper()
	file, err := os.ReadFile("testdata/checksums1.lyrec")
	if err != nil {
		t.Fatal(err)
	}
	return file
}

// listFields adds the fields that a checksum counts, in a type and in those that it leads to.
func listFields(t reflect.Type, fields map[string]bool) {
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
		listFields(t.Elem(), fields)
	case reflect.Struct:
		for f := range t.Fields() {
			name := fmt.Sprint(t.Name(), ".", f.Name, " ", f.Type.Kind())
			if f.Tag.Get("checksum") != "-" && !fields[name] {
				fields[name] = true
				listFields(f.Type, fields)
			}
		}
	}
}

func TestTheChecksumChangesOnlyWithItsVersion(t *testing.T) {
	_, p := replay(t, arenaSample(t))
	w := p.Game().World()
	save, err := w.Save()
	if err != nil {
		t.Fatal(err)
	}
	checksum, _ := w.Checksum() // it fails only where Save does

	fields := map[string]bool{}
	form := reflect.ValueOf(save).Elem().FieldByName("world").Elem()
	listFields(form.Type(), fields)
	for _, section := range form.FieldByName("Sections").Seq2() {
		listFields(section.Elem().Type(), fields)
	}
	digest := sha256.Sum256([]byte(strings.Join(slices.Sorted(maps.Keys(fields)), "\n")))

	got := fmt.Sprintf("%x %s", digest[:8], checksum)
	if got != pins[recording.ChecksumVersion] {
		t.Errorf("the saved form or its checksum has changed, so recordings that exist would seem to differ; "+
			"raise ChecksumVersion in format.go, and add %q to pins", got)
	}
}

func TestOnlyChecksumsOfThisVersionAreCompared(t *testing.T) {
	for version, wantMismatch := range map[int]bool{recording.ChecksumVersion: true, recording.ChecksumVersion + 1: false} {
		_, p := replay(t, recording.Forge(arenaSample(t), func(f []recording.Frame) {
			f[0].Header.ChecksumVersion = version
			f[len(f)-1].Checksum = "0123456789abcdef"
		}))
		m := p.Mismatch()
		if found := m != nil && m.Checksum; found != wantMismatch {
			t.Errorf("with version %d: got %v", version, m)
		}
	}
}
