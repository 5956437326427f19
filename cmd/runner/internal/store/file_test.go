package store

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"go.etcd.io/bbolt"

	"github.com/lyrebird/lyrebird/bindings/account"
)

func fileAt(t testing.TB, path string) *File {
	f := NewFile(path)
	t.Cleanup(f.Close)
	return f
}

func readFile(t testing.TB, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return data
}

func fileWith(t testing.TB, data []byte) (path string) {
	t.Helper()
	path = filepath.Join(t.TempDir(), "profiles.db")
	must(t, os.WriteFile(path, data, 0o600))
	return path
}

func TestTheSampleFileOpens(t *testing.T) {
	t.Parallel()
	checkSample(user{t, fileAt(t, fileWith(t, readFile(t, "testdata/version-1.db")))})
}

func TestAFileIsMadeWhenNeededAndLocked(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	path := filepath.Join(dir, "profiles.db")
	first, second := fileAt(t, path), fileAt(t, path)
	u := user{t, first}
	must(t, first.Open())
	rules["an empty store knows nobody"](u)
	if made, _ := os.ReadDir(dir); len(made) > 0 {
		t.Fatalf("reading made %v", made)
	}

	u.claim("ada", "s")
	made, _ := os.ReadDir(dir)
	info, err := os.Stat(path)
	must(t, err)
	if len(made) != 1 || (info.Mode() != 0o600 && runtime.GOOS != "windows") {
		t.Errorf("a claim made %v, with the mode %v", made, info.Mode())
	}
	wantError(t, second.Open(), "another runner is using it")
	first.Close()
	u.equal(user{t, second}.find("s"), "ada/s/0/")
	wantError(t, fileAt(t, filepath.Join(dir, "no", "p.db")).Create(), "folder does not exist")
	wantError(t, fileAt(t, dir).Open(), "is a folder")

	if os.Remove(path) == nil { // Windows does not allow it
		wantError(t, second.Write(t.Context(), []account.Change{change("ada", 0, "x")}), "deleted")
	}
}

func TestOtherFilesAreRefusedAndLeftAlone(t *testing.T) {
	t.Parallel()
	sample := readFile(t, "testdata/version-1.db")
	edited := func(edit func(*bbolt.Tx) error) []byte {
		path := fileWith(t, sample)
		// Opening such a file to write would add a list of free pages to it.
		db, err := bbolt.Open(path, 0, &bbolt.Options{NoFreelistSync: true})
		must(t, err)
		must(t, db.Update(edit))
		must(t, db.Close())
		return readFile(t, path)
	}
	for _, c := range []struct {
		says string
		data []byte
	}{
		{"is empty", nil},
		{"other kind of file", []byte("notes")},
		{"other kind of file", bytes.Repeat([]byte("notes\n"), 9000)},
		{"other kind of file", edited(func(tx *bbolt.Tx) error { return tx.DeleteBucket(formatBucket) })},
		{"version 2, and this release reads up to 1", edited(func(tx *bbolt.Tx) error {
			return tx.Bucket(formatBucket).Put(versionKey, []byte("2"))
		})},
		{"2 of its 3 accounts", edited(func(tx *bbolt.Tx) error { return tx.Bucket(accountsBucket).Delete([]byte("ben")) })},
		{"damaged", edited(func(tx *bbolt.Tx) error { return tx.DeleteBucket(accountsBucket) })},
		{"checksum", bytes.ReplaceAll(sample, []byte("sword"), []byte("sworn"))},
		{"damaged", sample[:3*4096]},
	} {
		path := fileWith(t, c.data)
		_, err := fileAt(t, path).Claim(t.Context(), "ada", "")
		wantError(t, err, c.says)
		if !bytes.Equal(readFile(t, path), c.data) {
			t.Errorf("the file of %q was changed", c.says)
		}
	}
}

func TestDamageGivesAnErrorOrChangesNothing(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "profiles.db")
	whole := fileAt(t, path)
	var ids []string
	var changes []account.Change
	for i := range 60 {
		ids = append(ids, fmt.Sprint("player", i))
		changes = append(changes, change(ids[i], 0, strings.Repeat("gear", i*i/2)))
	}
	user{t, whole}.write(changes...)
	// bbolt takes damage to its latest header for a write that never ended, so the one before must have the same accounts.
	user{t, whole}.write(changes...)
	want := user{t, whole}.read(ids...)
	backup, err := NewBackup(whole, path+".copy") // which has no unused end
	must(t, err)
	data := readFile(t, backup.path)

	random := rand.New(rand.NewPCG(1, 1))
	refused := 0
	for round := range 600 {
		broken := slices.Clone(data)
		page := broken[4096*random.IntN(len(data)/4096):][:4096]
		switch round % 6 {
		case 0:
			broken = broken[:random.IntN(len(data))]
		case 1:
			clear(page)
		case 2:
			page[random.IntN(len(page))] ^= 1 << random.IntN(8)
		default:
			page[random.IntN(48)] ^= 1 << random.IntN(8)
		}
		// A file that has made bbolt panic stays locked, so each has a name of its own.
		f := NewFile(fmt.Sprint(path, round))
		must(t, os.WriteFile(f.path, broken, 0o600))
		if err := f.Open(); err != nil {
			wantError(t, err, "restore a backup")
			refused++
		} else if (user{t, f}).read(ids...) != want {
			t.Errorf("round %d changed the accounts", round)
		}
		f.Close()
		_ = os.Remove(f.path)
	}
	if refused < 300 {
		t.Errorf("only %d files were refused", refused)
	}
}

func TestABackupIsOfOneMomentAndIsNotLost(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	live, path := fileAt(t, filepath.Join(dir, "profiles.db")), filepath.Join(dir, "backup.db")
	leftByAKill := filepath.Join(dir, draftPrefix(path)+"1")
	must(t, os.WriteFile(leftByAKill, nil, 0o600))
	backup, err := NewBackup(live, path)
	must(t, err)
	if _, err := os.Stat(leftByAKill); err == nil {
		t.Error("an old draft is still there")
	}
	written := make(chan error, 1)
	go func() {
		var err error
		for i := uint64(0); i < 20 && err == nil; i++ {
			err = live.Write(t.Context(), []account.Change{change("ada", i, ""), change("ben", i, "")})
		}
		written <- err
	}()
	for isLast := false; !isLast; {
		isLast = len(written) > 0
		must(t, backup.Update())
		restored := NewFile(path)
		u := user{t, restored}
		u.equal(strings.TrimPrefix(u.read("ada"), "ada"), strings.TrimPrefix(u.read("ben"), "ben"))
		if isLast {
			u.equal(u.read("ada"), "ada//20/")
		}
		restored.Close()
	}
	must(t, <-written)

	_, err = NewBackup(fileAt(t, filepath.Join(dir, "lost.db")), path)
	wantError(t, err, "copy it there to restore it")
	_, err = NewBackup(live, fileWith(t, []byte("notes")))
	wantError(t, err, "other kind of file")
}
