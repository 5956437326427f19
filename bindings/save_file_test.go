package bindings_test

import (
	"bytes"
	"compress/flate"
	"crypto/sha256"
	"encoding/binary"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// frame makes a save file of a body, as docs/saves.md says.
func frame(body io.Reader) []byte {
	var packed bytes.Buffer
	packer, _ := flate.NewWriter(&packed, flate.BestSpeed)
	_, _ = io.Copy(packer, body)
	_ = packer.Close()
	file := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32([]byte(runtime.SaveMagic), 1), uint32(packed.Len()))
	file = append(file, packed.Bytes()...)
	sum := sha256.Sum256(file)
	return append(file, sum[:]...)
}

func monkeySave(t testing.TB, catalog *bindings.Catalog) (file, body []byte) {
	game := startGame(t, catalog, bindings.GameConfig{Experience: "monkey", Seed: 3})
	player, _, _ := game.World().Join("Tester")
	story(t, game, 400)
	game.World().Submit(runtime.Command{Kind: runtime.KeyDown, Entity: player, Name: "LeftShift"})
	story(t, game, 2)
	file = saveFile(t, game)
	body, err := io.ReadAll(flate.NewReader(bytes.NewReader(file[len(runtime.SaveMagic)+8:])))
	if err != nil {
		t.Fatal(err)
	}
	return file, body
}

// tryBody plays on from whatever a body loads as. It may be refused or report faults, but must not panic or hang.
func tryBody(catalog *bindings.Catalog, body []byte) (loaded bool) {
	save, err := runtime.ReadSave(bytes.NewReader(frame(bytes.NewReader(body))))
	if err != nil {
		return false
	}
	game, _ := catalog.Start(bindings.GameConfig{Save: save})
	if game == nil {
		return false
	}
	w := game.World()
	for range 30 {
		w.Step()
	}
	w.Hash()
	_, _ = game.Save()
	for _, e := range w.Find(nil) {
		_ = w.Destroy(e)
	}
	w.Step()
	return true
}

func FuzzLoad(f *testing.F) {
	catalog := shippedAnd(f, "testdata")
	file, body := monkeySave(f, catalog)
	f.Add(body)
	f.Add(file)
	f.Fuzz(func(_ *testing.T, data []byte) {
		_, _ = runtime.ReadSave(bytes.NewReader(data))
		tryBody(catalog, data)
	})
}

// FuzzLoadAltered changes a few bytes of a sound body, which gets further than most of what FuzzLoad tries.
func FuzzLoadAltered(f *testing.F) {
	catalog := shippedAnd(f, "testdata")
	_, sound := monkeySave(f, catalog)
	if !tryBody(catalog, sound) {
		f.Fatal("the sound body does not load")
	}
	var small []int // the places that may hold a small number
	for i, b := range sound {
		if b < 0x1b {
			small = append(small, i)
		}
	}
	for seed := range uint64(100) {
		f.Add(seed)
	}
	f.Fuzz(func(_ *testing.T, seed uint64) {
		body, random := bytes.Clone(sound), rand.New(rand.NewPCG(seed, 0))
		for range 1 + random.IntN(3) {
			if random.IntN(3) == 0 {
				body[random.IntN(len(body))] ^= 1 << random.IntN(8)
			} else {
				body[small[random.IntN(len(small))]] = byte(random.IntN(random.IntN(24) + 1))
			}
		}
		tryBody(catalog, body)
	})
}

func TestEveryCutAndEveryAlteredByteIsRefused(t *testing.T) {
	file, _ := monkeySave(t, shippedAnd(t, "testdata"))
	for i := range file {
		_, err := runtime.ReadSave(bytes.NewReader(file[:i+1]))
		if i+1 < len(file) && (err == nil || !strings.Contains(err.Error(), "cut short")) {
			t.Fatalf("the first %d bytes: %v", i+1, err)
		}
		altered := bytes.Clone(file)
		altered[i] ^= 1
		if _, err := runtime.ReadSave(bytes.NewReader(altered)); err == nil {
			t.Fatalf("byte %d was altered unnoticed", i)
		}
	}
}

type zeros struct{}

func (zeros) Read(p []byte) (int, error) { clear(p); return len(p), nil }

func TestASaveThatInflatesBeyondTheLimitIsRefused(t *testing.T) {
	_, err := runtime.ReadSave(bytes.NewReader(frame(io.LimitReader(zeros{}, 256<<20+1))))
	if err == nil || !strings.Contains(err.Error(), "larger than the limit of 256 MB") {
		t.Errorf("got %v", err)
	}
}

// The sample is never written again: every later release must open it whole.
func TestASaveOfVersion1Opens(t *testing.T) {
	save, err := bindings.ReadSaveFile("testdata/version1.lysave")
	if err != nil {
		t.Fatal(err)
	}
	game := startGame(t, shippedAnd(t, "testdata"), bindings.GameConfig{Save: save})
	got, err := game.Eval(`world.tick, #world:find(), #world:find("Structure"), #world:find("Pickup"), world:phases()[1], world.args.x,
		world.game:component("monkey:monkey").deeds, world:feature("jump") ~= nil,
		p.name, p.pawn:base("Health"), p.pawn:count("building:wood"), p.pawn:cooldown("hero:dash")`,
		map[string]def.Entity{"p": game.World().Players()[0]})
	if want := `1502 74 48 19 "Phase.Day" 1 500 true "Tester" 61 40 1.483333`; err != nil || strings.Join(got, " ") != want {
		t.Errorf("got %v and %v, want %s", got, err, want)
	}
	story(t, game, 300)
}

// This sample too is never written again. Its player is away, and its hero has dormant items, fields and attributes.
func TestASaveOfVersion2Opens(t *testing.T) {
	save, err := bindings.ReadSaveFile("testdata/version2.lysave")
	if err != nil {
		t.Fatal(err)
	}
	game := startGame(t, shippedAnd(t, "testdata"), bindings.GameConfig{Save: save})
	player := game.World().Players()[0]
	got, err := game.Eval(`p.name, p.account, p.away, p.pawn:count("market:torch"), p.pawn:count("market:lamp"),
		p.pawn:component("market:diary").days, p.pawn:base("Fame")`, map[string]def.Entity{"p": player})
	if want := `"Ada" "a1" true 3 0 7 9`; err != nil || strings.Join(got, " ") != want {
		t.Errorf("got %v and %v, want %s", got, err, want)
	}
	if info, _ := game.World().Info(player); info.SecretHash != "h1" {
		t.Errorf("the hash of its secret is %q", info.SecretHash)
	}
}

func TestAWorldOfOver256MBSavesAndLoads(t *testing.T) {
	game := startGame(t, shippedAnd(t), bindings.GameConfig{Experience: "homestead"})
	const texts, size = 33, 8 << 20
	text := strings.Repeat("x", size)
	for i := range texts {
		game.World().State("homestead").Set(i+1, text)
	}
	state := loadFile(t, shippedAnd(t), saveFile(t, game)).World().State("homestead")
	if state.Len() != texts || state.Get(texts) != text {
		t.Errorf("it has %d texts", state.Len())
	}
}
