package cli_test

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/lyrebird/lyrebird/tests/testenv"
	"github.com/lyrebird/lyrebird/tests/testenv/replica"
)

// luaClient gives each line of its input to the manual's reader, and prints what that makes of it.
const luaClient = `
local json, unpack_tick = require("dkjson"), dofile("reader.lua")
local function decode(text) return json.decode(text, 1, json.null) end
for line in io.lines() do
  print(json.encode(unpack_tick(decode(line), decode)))
end`

func TestTheManualsLuaReadsCompactTicks(t *testing.T) {
	t.Parallel()
	testenv.Need(t, exec.Command("lua5.1", "-l", "dkjson", "-e", "").Run() == nil, "lua5.1 with dkjson")
	h := hostGame(t, nil, "serve", "arena", "--arg", "bots=12")
	v := h.dial()
	v.say(`{"type":"hello","version":1,"rate":20,"compact":true}`)
	v.say(`{"type":"join","name":"Ada"}`)
	var sent []byte
	var want replica.Replica
	for want.Ticks < 60 {
		_, text, err := v.socket.Read(t.Context())
		h.must(err)
		_, err = want.Apply(text)
		h.must(err)
		sent = append(append(sent, text...), '\n')
	}

	page, err := os.ReadFile("../../docs/compact.md")
	h.must(err)
	dir := t.TempDir()
	h.must(os.WriteFile(filepath.Join(dir, "reader.lua"), regexp.MustCompile("(?s)```lua\n(.*?)```").FindSubmatch(page)[1], 0o600))
	lua := exec.Command("lua5.1", "-e", luaClient)
	lua.Dir, lua.Stdin, lua.Stderr = dir, bytes.NewReader(sent), os.Stderr
	read, err := lua.Output()
	h.must(err)

	var got replica.Replica
	for line := range bytes.Lines(read) {
		var message object
		h.must(json.Unmarshal(line, &message))
		// Without these, only what Lua has made of them is left.
		for _, name := range []string{"forget", "phrases", "code", "poses"} {
			delete(message, name)
		}
		line, _ = json.Marshal(message)
		_, err := got.Apply(line)
		h.must(err)
	}
	if len(want.Events) < 20 || !bytes.Contains(sent, []byte(`"poses"`)) || want.Pawn() == nil {
		t.Fatalf("little has happened: %s", sent)
	}
	// The library writes 14 digits, which is too few for some times in a snapshot, but not for a pawn.
	for id, e := range want.Entities {
		if e["kind"] == "pawn" && !reflect.DeepEqual(got.Entities[id]["position"], e["position"]) {
			t.Errorf("Lua has %v, want %v", got.Entities[id], e)
		}
	}
	if !reflect.DeepEqual(got.Events, want.Events) || !reflect.DeepEqual(got.You, want.You) {
		t.Errorf("Lua has the events\n%v\nand %v, want\n%v\nand %v", got.Events, got.You, want.Events, want.You)
	}
}

func TestARandomSeedIsFreshForEachGame(t *testing.T) {
	t.Parallel()
	h := hostGame(t, nil, "play", "arena", "--seed", "random")
	designer, guest := h.visit(h.token), h.visit("")
	first := designer.last["snapshot"]["seed"].(float64)
	designer.ask("start")
	second := designer.last["snapshot"]["seed"].(float64)
	if first < 1000 || second < 1000 || second == first || second == first+1 || guest.last["snapshot"]["seed"] != nil {
		t.Errorf("got the seeds %v and %v, and a guest got %v", first, second, guest.last["snapshot"]["seed"])
	}
	designer.ask("start", "seed", 5)
	if got := designer.last["snapshot"]["seed"]; got != 5.0 {
		t.Errorf("a designer asked for the seed 5, and got %v", got)
	}
}

func TestAServerWithSecretsWarnsOfTheDefaultSeed(t *testing.T) {
	t.Parallel()
	files := map[string]string{"features/fog/feature.lua": `define.experience("fog", { view_distance = 1000 }); return {}`}
	hostGame(t, files, "serve", "fog").logs("give --seed random")
	h := hostGame(t, files, "serve", "fog", "--seed", "random")
	h.logs("playing fog")
	if strings.Contains(h.stderr.String(), "give --seed") {
		t.Error("it warns of a random seed")
	}
}
