package recording_test

import (
	"bytes"
	"compress/flate"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/fxamacker/cbor/v2"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/bindings/internal/recording"
)

// sample returns a recording in version 1 of the format, whose release is "0.0.0". It is never to be made again.
func sample(t testing.TB) []byte {
	t.Helper()
	file, err := os.ReadFile("testdata/version1.lyrec")
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func replay(t *testing.T, file []byte) (*bindings.Recording, *bindings.Replay) {
	t.Helper()
	r, err := bindings.ReadRecording(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	p, faults := r.Replay(bindings.ReplayConfig{})
	if faults.Failed() {
		t.Fatal(faults)
	}
	for p.Step() {
	}
	return r, p
}

func TestVersion1OpensAndPlays(t *testing.T) {
	r, p := replay(t, sample(t))
	got := fmt.Sprintln(r.Release, r.Experience, r.With, r.Seed, r.Args, r.TickRate, r.LastTick, r.Cut)
	for _, in := range r.Inputs() {
		c := in.Command
		got += fmt.Sprintln(in.Tick, in.Kind, c.Kind, in.Target.Player, in.Target.Pawn, c.Name+in.Line+in.Feature, in.On, in.Files,
			c.Yaw, c.Pitch, c.Direction.Y, c.Scale, c.Payload.Field("text"), len(in.Globals))
	}
	if want, _ := os.ReadFile("testdata/version1.txt"); got != string(want) {
		t.Errorf("it reads as\n%s", got)
	}
	if w := p.Game().World(); w.Tick() != r.LastTick || len(w.Players()) != 1 || !slices.Contains(w.Features(), "extra") {
		t.Errorf("it ends at tick %d with %d players and the features %v", w.Tick(), len(w.Players()), w.Features())
	}
	if m := p.Mismatch(); m != nil && !m.OtherRelease {
		t.Error(m)
	}
}

// This sample too is never to be made again. In it two players take turns at one place, and one return is refused.
func TestVersion2OpensAndPlays(t *testing.T) {
	file, err := os.ReadFile("testdata/version2.lyrec")
	if err != nil {
		t.Fatal(err)
	}
	_, p := replay(t, file)
	w := p.Game().World()
	got := ""
	for _, player := range w.Players() {
		info, _ := w.Info(player)
		got += fmt.Sprintln(info.Name, info.Account, info.SecretHash, info.Away)
	}
	if got != "Ada (2) a1 h3 false\nBo b1 h2 true\n" || p.Mismatch() != nil || w.FaultCount() > 0 {
		t.Errorf("it ends with %d faults, the mismatch %v and the players\n%s", w.FaultCount(), p.Mismatch(), got)
	}
}

func TestMismatchWithAnotherReleaseIsADifferenceOfVersion(t *testing.T) {
	_, p := replay(t, recording.Forge(sample(t), func(f []recording.Frame) { f[0].Header.Seed++ }))
	m := p.Mismatch()
	if m == nil || !m.OtherRelease || !strings.Contains(m.Error(), "a difference of version: release 0.0.0 recorded it") {
		t.Errorf("got %v", m)
	}
}

func TestEveryCutIsToldAsOne(t *testing.T) {
	file := sample(t)
	start := len(recording.Seal(recording.Payloads(file)[0]))
	last := int64(0)
	for length := 1; length < len(file); length++ {
		tape, err := recording.Read(bytes.NewReader(file[:length]))
		switch {
		case length < start && err != nil && strings.Contains(err.Error(), "cut short"):
		case length >= start && err == nil && tape.Cut && tape.Last >= last:
			last = tape.Last
		default:
			t.Fatalf("at %d bytes: %v", length, err)
		}
	}
}

func TestZerosInPlaceOfAFrameAreACut(t *testing.T) {
	file := recording.Seal(recording.Payloads(sample(t))[:2]...)
	tape, err := recording.Read(bytes.NewReader(append(file, make([]byte, 4096)...)))
	if err != nil || !tape.Cut {
		t.Errorf("got %v", err)
	}
}

func TestEveryAlteredByteIsRefused(t *testing.T) {
	file := sample(t)
	for i := len(recording.Magic); i < len(file); i++ {
		bit := byte(1) << (i % 8)
		file[i] ^= bit
		if _, err := recording.Read(bytes.NewReader(file)); err == nil || !strings.Contains(err.Error(), "altered") {
			t.Fatalf("at byte %d: %v", i, err)
		}
		file[i] ^= bit
	}
}

func TestBadFilesAreRefusedWithTheirCause(t *testing.T) {
	type frames = []recording.Frame
	file := sample(t)
	payloads := recording.Payloads(file)
	after := func(n int) int { return len(recording.Seal(payloads[:n]...)) }
	forge := func(edit func(frames)) []byte { return recording.Forge(file, edit) }
	input := func(in recording.Input) []byte {
		return forge(func(f frames) { f[1].Inputs = []recording.Input{in} })
	}
	send := func(pair ...recording.Value) []byte {
		payload, _ := cbor.Marshal(recording.Value{Type: "table", Pairs: pair})
		return input(recording.Input{Kind: recording.Send, Payload: payload})
	}
	var bomb bytes.Buffer
	packer, _ := flate.NewWriter(&bomb, flate.BestSpeed)
	_, _ = packer.Write(make([]byte, 1<<20))
	_ = packer.Close()
	other := forge(func(f frames) { f[0].Header.Seed++ })

	for _, c := range []struct {
		want string
		file []byte
	}{
		{"it is empty", nil},
		{"not a recording", []byte("return {}")},
		{"it is a save", []byte("LYREBIRD SAVE\n\x00\x01")},
		{"line ends were converted", bytes.ReplaceAll(file, []byte("\n"), []byte("\r\n"))},
		{"newer release: its format is version 99", recording.WithSum([]byte(recording.Magic + "\x00\x00\x00\x63"))},
		{"out of order", slices.Concat(file[:after(1)], file[after(2):after(3)], file[after(1):after(2)], file[after(3):])},
		{"does not match its checksum", slices.Concat(other[:after(1)], file[after(1):])},
		{"more after its end", slices.Concat(file, file)},
		{"too large: a frame", slices.Concat(file[:after(1)], recording.WithSum([]byte{0, 0, 0, 1, 255, 255, 255, 255}))},
		{"too large: its features", forge(func(f frames) { f[0].Blobs[0].Size = math.MaxInt64 })},
		{"does not unpack to its size", forge(func(f frames) { f[0].Blobs[0].Data = bomb.Bytes() })},
		{"time jumps", forge(func(f frames) { f[len(f)-1].Tick = 1e12 })},
		{"time jumps", forge(func(f frames) { f[0].Tick = math.MaxInt64 })},
		{"the tick rate", forge(func(f frames) { f[0].Header.TickRate = 1e9 })},
		{"header or a hash is missing", forge(func(f frames) { f[0].Header = nil })},
		{"no file within a feature", forge(func(f frames) { f[0].Files[0].Name = "../../x.lua" })},
		{"no feature's folder", forge(func(f frames) { f[0].Folders[0].Path = "/mods" })},
		{"no feature's folder", forge(func(f frames) { f[0].Folders[0].Files = nil })},
		{"listed twice", forge(func(f frames) { f[0].Header.Catalog = []int{0, 0} })},
		{"a feature is missing", input(recording.Input{Kind: recording.Reload, Catalog: []int{99}})},
		{"unknown kind", input(recording.Input{Kind: 99})},
		{"tick 99 is out of order", input(recording.Input{Kind: recording.Join, Tick: 99})},
		{"count of numbers", input(recording.Input{Kind: recording.Aim})},
		{"no table of plain data", send(recording.Value{Type: "table"}, recording.Value{Type: "true"})},
		{"a payload is too large", send(recording.Value{Type: "true"}, recording.Value{Type: "string", Text: strings.Repeat("x", 1<<20)})},
	} {
		if _, err := recording.Read(bytes.NewReader(c.file)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

// FuzzRead puts a payload in place of one of the sample's, and repairs the checksums. What is read must play.
func FuzzRead(f *testing.F) {
	sound := recording.Payloads(sample(f))
	for i, payload := range sound {
		f.Add(uint8(i), payload)
	}
	f.Add(uint8(len(sound)), sample(f))
	f.Fuzz(func(t *testing.T, frame uint8, data []byte) {
		if payloads := slices.Clone(sound); int(frame) < len(sound) {
			payloads[frame] = data
			data = recording.Seal(payloads...)
		}
		r, err := bindings.ReadRecording(bytes.NewReader(data))
		if err != nil {
			return
		}
		for _, in := range r.Inputs() {
			if in.Tick < r.FirstTick || in.Tick > r.LastTick {
				t.Fatalf("an input at tick %d is outside %d to %d", in.Tick, r.FirstTick, r.LastTick)
			}
		}
		limits := bindings.Limits{LoadInstructions: 1e5, CallInstructions: 1e5, CallTime: time.Second}
		p, _ := r.Replay(bindings.ReplayConfig{Limits: limits})
		for steps := int64(1); p != nil && p.Step(); steps++ {
			if steps > r.LastTick-r.FirstTick {
				t.Fatalf("it plays more than its %d ticks", r.LastTick-r.FirstTick)
			}
		}
	})
}
