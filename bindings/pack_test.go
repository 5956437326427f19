package bindings_test

import (
	"archive/zip"
	"bytes"
	"compress/flate"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/bindings/internal/archive"
)

// zipEntry is a file of a zip. Forge, if set, changes its header.
type zipEntry struct {
	name, text string
	forge      func(*zip.FileHeader)
}

func zipOf(entries ...zipEntry) []byte {
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	deflater, _ := flate.NewWriter(nil, flate.BestSpeed)
	for _, e := range entries {
		var content bytes.Buffer
		header := &zip.FileHeader{Name: e.name, CRC32: crc32.ChecksumIEEE([]byte(e.text)), UncompressedSize64: uint64(len(e.text))}
		if e.text != "" {
			deflater.Reset(&content)
			_, _ = deflater.Write([]byte(e.text))
			_ = deflater.Close()
			header.Method, header.CompressedSize64 = zip.Deflate, uint64(content.Len())
		}
		if e.forge != nil {
			e.forge(header)
		}
		file, _ := w.CreateRaw(header)
		_, _ = file.Write(content.Bytes())
	}
	_ = w.Close()
	return packed.Bytes()
}

// openZip returns a catalog of one zip.
func openZip(t *testing.T, name string, data []byte) *bindings.Catalog {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, name), data, 0o666); err != nil {
		t.Fatal(err)
	}
	catalog, err := bindings.Open(bindings.Config{Dirs: []string{dir}})
	if err != nil {
		t.Fatal(err)
	}
	return catalog
}

func wantFeature(t *testing.T, catalog *bindings.Catalog, id, description string) {
	t.Helper()
	all := catalog.Features()
	faults := catalog.Check()
	if len(faults) > 0 || len(all) != 1 || all[0].ID != id || all[0].Description != description {
		t.Errorf("want %s, described as %q; got %+v, with the faults %v", id, description, all, faults)
	}
}

func TestZipsFromOtherToolsLoad(t *testing.T) {
	const main = `return { description = require("lib.word") }`
	within := func(folder, separator string, more ...zipEntry) []byte {
		entry := zipEntry{name: folder + "feature.lua", text: main}
		module := zipEntry{name: folder + "lib" + separator + "word.lua", text: `return "found"`}
		return zipOf(append(more, entry, module)...)
	}
	for name, data := range map[string][]byte{
		"dash.zip":              within("", "/"),
		"dash-1.0.0.zip":        within("./", "/", zipEntry{name: "./"}),
		"dash_v2.1 (1).ZIP":     within("", `\`),
		"dash-1.0.0-beta.2.zip": within("\x8c\xae\xa4/", "/"),
		"download.zip":          within("dash-1.0.0/", "/", zipEntry{name: "README.txt", text: "Unpack me."}),
		"windows.zip":           within(`dash\`, `\`, zipEntry{name: `dash\`}, zipEntry{name: `dash\lib\`}),
		"deep.zip":              within("mods/dash/", "/", zipEntry{name: "mods/dash/tests/fixture/feature.lua", text: "return {}"}),
		"Archive.zip": within("dash/", "/",
			zipEntry{name: "__MACOSX/dash/._feature.lua", text: "\x00"}, zipEntry{name: "__MACOSX/feature.lua"},
			zipEntry{name: "dash/.DS_Store"}, zipEntry{name: "dash/._feature.lua", text: "\x00"}),
	} {
		t.Run(name, func(t *testing.T) { wantFeature(t, openZip(t, name, data), "dash", "found") })
	}
	wantFeature(t, openZip(t, "level-2.zip", within("", "/")), "level-2", "found")
	wantFeature(t, openZip(t, "dash.zip", zipOf(zipEntry{name: "dash/feature.lua", text: `return { name = "leap" }`})), "leap", "")

	hosted, err := bindings.Open(bindings.Config{FS: []fs.FS{fstest.MapFS{"dash-1.0.zip": {Data: within("", "/")}}}})
	if err != nil {
		t.Fatal(err)
	}
	wantFeature(t, hosted, "dash", "found")
}

func TestAFaultInAZipHasItsFileAndLine(t *testing.T) {
	faults := openZip(t, "dash-1.0.0.zip", zipOf(zipEntry{name: "dash/feature.lua", text: "\nerror('no')"})).Check()
	if len(faults) != 1 || !strings.HasSuffix(filepath.ToSlash(faults[0].File), "/dash-1.0.0.zip/feature.lua") ||
		faults[0].Line != 2 || faults[0].Source != "error('no')" {
		t.Errorf("got %v", faults)
	}
}

func TestBadZipsAreRefused(t *testing.T) {
	with := func(more ...zipEntry) []byte {
		return zipOf(append(more, zipEntry{name: "feature.lua", text: "return {}"})...)
	}
	forged := func(forge func(*zip.FileHeader)) []byte { return with(zipEntry{"odd.bin", "some text", forge}) }
	half := strings.Repeat(" ", archive.MostBytes/2+1)
	many := make([]zipEntry, archive.MostEntries)
	for i := range many {
		many[i].name = fmt.Sprint(i)
	}
	for _, bad := range []struct {
		says string
		data []byte
	}{
		{`"../out.lua" leads outside`, with(zipEntry{name: "../out.lua"})},
		{`"a\\..\\..\\out.txt" leads outside`, with(zipEntry{name: `a\..\..\out.txt`})},
		{`"/out.lua" leads outside`, with(zipEntry{name: "/out.lua"})},
		{`"C:out.lua" leads outside`, with(zipEntry{name: "C:out.lua"})},
		{`"__MACOSX/../../x" leads outside`, with(zipEntry{name: "__MACOSX/../../x"})},
		{`"odd.bin" is a link`, forged(func(h *zip.FileHeader) { h.SetMode(fs.ModeSymlink) })},
		{`"Feature.lua" and "feature.lua" differ only in case`, with(zipEntry{name: "Feature.lua"})},
		{`"Щит" and "щит" differ only in case`, with(zipEntry{name: "Щит/a.lua"}, zipEntry{name: "щит/b.lua"})},
		{`"a/b.lua" is in it twice`, with(zipEntry{name: "a/b.lua"}, zipEntry{name: `a\b.lua`})},
		{`"a" is in it twice`, with(zipEntry{name: "a"}, zipEntry{name: "a/b.lua"})},
		{`"\xff.lua" is not UTF-8`, with(zipEntry{name: "\xff.lua"})},
		{`over the limit of 1024 bytes`, with(zipEntry{name: strings.Repeat("a/", 600)})},
		{`"b.bin" it unpacks to over the limit of 32 MB`, with(zipEntry{name: "a.bin", text: half}, zipEntry{name: "b.bin", text: half})},
		{`"odd.bin" it unpacks to over`, forged(func(h *zip.FileHeader) { h.UncompressedSize64 = 1 << 63 })},
		{`"odd.bin" is damaged`, forged(func(h *zip.FileHeader) { h.UncompressedSize64 = 2 })},
		{`"odd.bin" is damaged`, forged(func(h *zip.FileHeader) { h.CRC32++ })},
		{`"odd.bin" needs a password`, forged(func(h *zip.FileHeader) { h.Flags |= 1 })},
		{`"odd.bin" is compressed in an unusual way`, forged(func(h *zip.FileHeader) { h.Method = 14 })},
		{`it is over the limit of 32 MB`, append(make([]byte, archive.MostBytes), with()...)},
		{`4097 entries`, with(many...)},
		{`cut short`, with()[:60]},
		{`no feature.lua`, zipOf(zipEntry{name: "notes.txt"})},
		{`several features`, zipOf(zipEntry{name: "a/feature.lua"}, zipEntry{name: "b/feature.lua"})},
	} {
		faults := openZip(t, "dash-1.0.0.zip", bad.data).Check()
		if len(faults) != 1 || !faults.Failed() || faults[0].Feature != "dash" || !strings.Contains(faults[0].Message, bad.says) {
			t.Errorf("want a fault of dash with %s, got %v", bad.says, faults)
		}
	}
}

// sample was packed by release 0.1.0. Every later one must load it, and pack its files to the same bytes.
const sample = "testdata/sample-1.0.0.zip"

func TestTheSampleZipLoadsAndPacksTheSame(t *testing.T) {
	want, err := os.ReadFile(sample)
	if err != nil {
		t.Fatal(err)
	}
	wantFeature(t, openZip(t, "renamed.zip", want), "sample", "A sword costs 30.")

	r, err := zip.NewReader(bytes.NewReader(want), int64(len(want)))
	if err != nil {
		t.Fatal(err)
	}
	names := []string{"sample/.git/config", "sample/.env", "sample/feature.lua~", "sample/Thumbs.db", "sample/sample-0.9.0.zip"}
	for _, f := range slices.Backward(r.File) {
		names = append(names, f.Name)
	}
	if !slices.Contains(names, "sample/README.md") || !slices.Contains(names, "sample/LICENSE") {
		t.Fatalf("the sample has only %s", names)
	}
	dir := t.TempDir()
	for i, name := range names {
		data, _ := fs.ReadFile(r, name) // the litter is empty
		path := filepath.Join(dir, name)
		_ = os.MkdirAll(filepath.Dir(path), 0o777)
		if err := os.WriteFile(path, data, 0o600|fs.FileMode(i%2)*0o155); err != nil {
			t.Fatal(err)
		}
		_ = os.Chtimes(path, time.Time{}, time.Unix(int64(i)*1e8, 0))
	}
	catalog, err := bindings.Open(bindings.Config{})
	if err != nil {
		t.Fatal(err)
	}
	path, faults := catalog.Pack(filepath.Join(dir, "sample"), t.TempDir())
	if got, _ := os.ReadFile(path); len(faults) > 0 || filepath.Base(path) != filepath.Base(sample) || !bytes.Equal(got, want) {
		t.Errorf("%s differs from %s: %v", path, sample, faults)
	}
}
