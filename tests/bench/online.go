package main

import (
	"fmt"
	"sync"

	"github.com/lyrebird/lyrebird/tests/testenv/replica"
)

const (
	// thinHello has the fields that the playground's has.
	thinHello = `,"rate":20,"compact":true`
	mobSize   = 200
)

func onlineRows() []row {
	return []row{{
		key:      "wire",
		workload: "Bytes to a player who sees 200 bots fight in the arena, in compact ticks at 20 a second; and in ordinary ones at 60",
		peer:     none,
		target:   "50 kB/s; –",
		measure:  needingProcessTimes(measureWire),
	}, {
		key:      "wire-unseen",
		workload: "Bytes and server time for each client, with 2,000 walkers that it cannot see, relative to with none",
		peer:     none,
		target:   "1, to a quarter",
		measure:  needingProcessTimes(measureUnseen),
	}, {
		key: "wire-players",
		workload: "Server time for 200 players who run about the arena, with compact ticks at 20 a second, relative to that of 0.1.0; " +
			"and with clients that ask for neither",
		peer:    none,
		target:  "0.4; –",
		measure: needingProcessTimes(func() (string, bool) { return measurePlayers(false) }),
	}, {
		key:      "wire-brawl",
		workload: "The same, where each also attacks twice a second",
		peer:     none,
		target:   "0.4; –",
		measure:  needingProcessTimes(func() (string, bool) { return measurePlayers(true) }),
	}}
}

func needingProcessTimes(measure func() (string, bool)) func() (string, bool) {
	if !hasProcessTimes() {
		return func() (string, bool) { return "needs Linux", true }
	}
	return measure
}

const mobMod = `
define.experience("mob", { based_on = "arena:arena", max_players = 256, args = { bots = 0 } })
return { depends = { arena = "*" } }`

// witness keeps the world of one client, to check that it was told what the row says.
type witness struct {
	sync.Mutex
	replica.Replica
}

func (w *witness) hear(message []byte) {
	w.Lock()
	defer w.Unlock()
	must(w.Apply(message))
}

// count returns the pawns that it has now, and the ticks and the events of a kind that it has had since the last call.
func (w *witness) count(kind string) (pawns, ticks, events int) {
	w.Lock()
	defer w.Unlock()
	for _, e := range w.Entities {
		if e["kind"] == "pawn" {
			pawns++
		}
	}
	for _, e := range w.Events {
		if e["kind"] == kind {
			events++
		}
	}
	ticks = w.Ticks
	w.Ticks, w.Events = 0, nil
	return pawns, ticks, events
}

func measureWire() (string, bool) {
	shop := newWorkshop(mobMod)
	defer shop.remove()
	s := shop.serve(shop.buildToday(), "mod:mob", "--arg", fmt.Sprint("bots=", mobSize))
	defer s.stop()

	var seen witness
	thin, ordinary := s.join("Thin", thinHello, seen.hear), s.join("Ordinary", "", nil)
	s.play(thin, 1, true)
	s.watch(1, thin)
	seen.count("")
	const seconds = 20
	_, early := s.watch(seconds/4, thin)
	_, late := s.watch(seconds-seconds/4, thin)
	pawns, ticks, deaths := seen.count("destroy")
	expect(pawns >= mobSize && ticks >= 19*seconds && deaths > seconds, "it saw %d pawns, %d ticks and %d deaths", pawns, ticks, deaths)
	_, plain := s.watch(seconds/4, ordinary)

	mean := (early + 3*late) / 4
	const format = "%s kB/s (%s in the first five seconds); %s kB/s"
	return fmt.Sprintf(format, rounded(mean/1000), rounded(early/1000), rounded(plain/1000)), mean <= 50_000
}

// outlandsMod has a hundred walkers in view of the players. Of the others, half are far off, and half are hidden among them.
const outlandsMod = `
define.attributes("body", { Steps = 0 })
define.effect("count", { duration = "infinite", period = 1, modifiers = { { attribute = "Steps", add = 1 } } })
define.pawn("watcher", {})
define.pawn("walker", { attributes = "body", components = { ["lyrebird:movement"] = {} } })

local function release(count, from, who)
  local walkers = {}
  for i = 1, count do
    walkers[i] = world:spawn("walker", { position = from + vec3(0, i, 0) })
    walkers[i]:apply("count")
    walkers[i]:show_to(who)
  end
  for turn = 1, math.huge do
    for _, walker in ipairs(walkers) do
      walker:move(vec3(turn % 2 == 0 and 1 or -1, 0, 0))
    end
    wait(1)
  end
end

define.experience("outlands", {
  pawn = "watcher",
  max_players = 256,
  view_distance = 3000,
  args = { unseen = 0 },
  actions = {
    action.run(function() release(100, vec3(), "all") end),
    action.run(function() release(world.args.unseen / 2, vec3(20000, 0, 0), "all") end),
    action.run(function() release(world.args.unseen / 2, vec3(), "owner") end),
  },
})
return {}`

func measureUnseen() (string, bool) {
	shop := newWorkshop(outlandsMod)
	defer shop.remove()
	runner := shop.buildToday()
	const rounds = 3
	var times, sizes []float64
	for range rounds {
		fewTime, fewBytes := costOfAClient(shop, runner, 0)
		manyTime, manyBytes := costOfAClient(shop, runner, 2000)
		times = append(times, manyTime/fewTime)
		sizes = append(sizes, manyBytes/fewBytes)
	}
	return fmt.Sprintf("bytes %s, time %s", rounded(median(sizes)), rounded(median(times))), max(median(sizes), median(times)) <= 1.25
}

// costOfAClient returns what each of many adds to a server that has one already, since the game's own time does grow.
func costOfAClient(shop workshop, runner string, unseen int) (load, bytesPerSecond float64) {
	s := shop.serve(runner, "mod:outlands", "--arg", fmt.Sprint("unseen=", unseen))
	defer s.stop()
	var seen witness
	first := s.join("First", thinHello, seen.hear)
	s.watch(1, first)
	const seconds = 5
	alone, _ := s.watch(seconds, first)
	for i := range mobSize {
		s.join(fmt.Sprint("Player ", i), thinHello, nil)
	}
	s.watch(1, first)
	together, bytesPerSecond := s.watch(seconds, first)
	pawns, _, steps := seen.count("attribute")
	expect(pawns == 100+mobSize+1 && steps >= 100*2*seconds, "it saw %d pawns, and %d changes of attributes", pawns, steps)
	return (together - alone) / mobSize, bytesPerSecond
}

func measurePlayers(attacks bool) (string, bool) {
	shop := newWorkshop(mobMod)
	defer shop.remove()
	today, release := shop.buildToday(), shop.buildRelease()
	const rounds = 5
	var before, thin, ordinary []float64
	for range rounds {
		before = append(before, loadOfPlayers(shop, release, "", attacks))
		thin = append(thin, loadOfPlayers(shop, today, thinHello, attacks))
		ordinary = append(ordinary, loadOfPlayers(shop, today, "", attacks))
	}
	ratio := median(thin) / median(before)
	const format = "%s; %s. The first takes %s%% of a core"
	return fmt.Sprintf(format, rounded(ratio), rounded(median(ordinary)/median(before)), rounded(100*median(thin))), ratio <= 0.4
}

func loadOfPlayers(shop workshop, runner, helloFields string, attacks bool) float64 {
	s := shop.serve(runner, "mod:mob")
	defer s.stop()
	var seen witness
	first := s.join("First", helloFields, seen.hear)
	s.play(first, 0, attacks)
	for i := 1; i < mobSize; i++ {
		s.play(s.join(fmt.Sprint("Player ", i), helloFields, nil), i, attacks)
	}
	s.watch(2, first)
	seen.count("")
	const seconds = 6
	load, bytesPerSecond := s.watch(seconds, first)
	pawns, _, deaths := seen.count("destroy")
	expect(pawns >= mobSize && (deaths > 0) == attacks, "it saw %d pawns, and %d deaths", pawns, deaths)
	// Each pawn that moves takes some bytes in each tick.
	expect(bytesPerSecond > 3*20*mobSize, "it got only %.0f bytes a second", bytesPerSecond)
	return load
}
