package main

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/bindings/room"
	"github.com/lyrebird/lyrebird/runtime/event"
)

const throngSize = 64

func screenRows() []row {
	return []row{{
		key: "scoreboard",
		workload: "A server of 64 players who fight in the arena, each with the scoreboard open, relative to with none; " +
			"and with one that is rendered for each player",
		peer:    none,
		target:  "1.2; –",
		measure: measureScoreboards,
	}}
}

// throngMod makes room for all, and has a scoreboard that cannot be shared, since it marks its player's row.
const throngMod = `
define.experience("throng", { based_on = "arena:arena", max_players = 64, args = { bots = 0 } })
define.screen("own", {
  slot = "center",
  render = function(me)
    local rows = {}
    for _, player in ipairs(world:players()) do
      local score = world:feature("arena").score(player)
      rows[#rows + 1] = { player == me and "You" or player.name, score.kills, score.deaths }
    end
    table.sort(rows, function(a, b) return a[2] > b[2] end)
    return { type = "table", columns = { "Player", "Kills", "Deaths" }, rows = rows }
  end,
})
return { depends = { arena = "*" } }`

// throng is a dedicated room whose clients walk, turn and attack. Its clock moves only with the ticks.
type throng struct {
	*room.Room
	clients []*room.Client
	clock   time.Time
	random  *rand.Rand
	// These count what has happened, and the trees that the first client has been sent.
	kills, trees int
}

// newThrong opens a screen for every player, unless that is "".
func newThrong(catalog *bindings.Catalog, screen string) *throng {
	t := &throng{clock: time.Unix(1, 0), random: rand.New(rand.NewPCG(1, 1))}
	t.Room = must(room.New(room.Config{
		Catalog:  catalog,
		Game:     bindings.GameConfig{Experience: "throng", Seed: 1},
		Now:      func() time.Time { return t.clock },
		OnEvents: t.countKills,
	}))
	for i := range throngSize {
		c := t.Connect(func(message []byte, _ string) { t.hear(message, i == 0) })
		check(c.Receive([]byte(`{"type":"hello","version":1}`)))
		check(c.Receive(fmt.Appendf(nil, `{"type":"join","name":"Player %d"}`, i+1)))
		t.clients = append(t.clients, c)
	}
	check(t.Update())

	world := t.Game().World()
	expect(len(world.Players()) == throngSize, "%d players have joined", len(world.Players()))
	for _, player := range world.Players() {
		if screen != "" {
			check(world.Show(player, screen, nil, nil))
		}
	}
	return t
}

func (t *throng) countKills(events []event.Event) {
	for _, e := range events {
		if e.Kind == event.Record && e.Name == "deaths" {
			t.kills++
		}
	}
}

func (t *throng) hear(message []byte, isFirst bool) {
	if bytes.HasPrefix(message, []byte(`{"type":"error"`)) {
		expect(false, "%s", message)
	}
	// Only one client's messages are searched, so that searching is next to none of the time.
	if isFirst && bytes.Contains(message, []byte(`"trees"`)) {
		t.trees++
	}
}

// play has each client turn twice a second, and walk and attack all the time.
func (t *throng) play(ticks int) {
	for range ticks {
		for _, c := range t.clients {
			if t.random.IntN(tickRate/2) != 0 {
				continue
			}
			check(c.Receive(fmt.Appendf(nil, `{"type":"aim","yaw":%d,"pitch":0}`, t.random.IntN(360))))
			check(c.Receive([]byte(`{"type":"key","key":"W","down":true}`)))
			check(c.Receive([]byte(`{"type":"key","key":"MouseLeft","down":true}`)))
			check(c.Receive([]byte(`{"type":"key","key":"MouseLeft","down":false}`)))
		}
		t.clock = t.clock.Add(time.Second / tickRate)
		check(t.Update())
	}
}

// timePlaying returns the CPU time of some seconds of play. It first collects what the other rooms have left.
func (t *throng) timePlaying(seconds int) float64 {
	runtime.GC()
	began := cpuTime()
	t.play(seconds * tickRate)
	return cpuTime() - began
}

func measureScoreboards() (string, bool) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	dir := must(os.MkdirTemp("", "throng"))
	defer func() { check(os.RemoveAll(dir)) }()
	check(os.Mkdir(filepath.Join(dir, "throng"), 0o700))
	check(os.WriteFile(filepath.Join(dir, "throng", "feature.lua"), []byte(throngMod), 0o600))
	catalog := openMods(dir)
	without, shipped, own := newThrong(catalog, ""), newThrong(catalog, "arena:scoreboard"), newThrong(catalog, "throng:own")

	// The three play the same fight in turns, so that they meet the same machine.
	const rounds, seconds = 15, 4
	var base, shippedRatios, ownRatios []float64
	for range rounds {
		plain := without.timePlaying(seconds)
		base = append(base, plain/(seconds*1e9))
		shippedRatios = append(shippedRatios, shipped.timePlaying(seconds)/plain)
		ownRatios = append(ownRatios, own.timePlaying(seconds)/plain)
	}
	expect(without.kills > rounds && shipped.kills == without.kills, "%d and %d kills", without.kills, shipped.kills)
	// The one tree that is sent without a scoreboard is the empty chat's.
	expect(without.trees == 1 && shipped.trees > rounds, "%d and %d trees were sent", without.trees, shipped.trees)

	ratio := median(shippedRatios)
	const format = "%s; %s. Without, it takes %s%% of a core, for %s deaths a second"
	deaths := float64(without.kills) / (rounds * seconds)
	return fmt.Sprintf(format, rounded(ratio), rounded(median(ownRatios)), rounded(100*median(base)), rounded(deaths)), ratio <= 1.2
}
