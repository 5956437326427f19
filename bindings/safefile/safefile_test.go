package safefile

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestARefusedRenameLeavesTheFolderAsItWas(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "world.lysave")
	if err := Replace(path, []byte("old")); err != nil {
		t.Fatal(err)
	}
	errHeld, usual := errors.New("sharing violation"), rename
	rename = func(string, string) error { return errHeld }
	defer func() { rename = usual }()

	if err := Replace(path, []byte("new")); !errors.Is(err, errHeld) {
		t.Errorf("Replace gave %v", err)
	}
	free, err := Add(path, []byte("new"))
	if free != "" || !errors.Is(err, errHeld) {
		t.Errorf("Add gave %q and %v", free, err)
	}
	entries, _ := os.ReadDir(dir)
	text, _ := os.ReadFile(path)
	if len(entries) != 1 || string(text) != "old" {
		t.Errorf("the folder has %v, and the file %q", entries, text)
	}
}
