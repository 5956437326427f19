package cli_test

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
)

// market banks coins in profiles. After the message "trade", and until "rest", one changes hands in each tick.
const market = `
define.tags({ "Event.Trade", "Event.Rest", "Event.Audit" })
define.message("trade", { event = "Event.Trade" })
define.message("rest", { event = "Event.Rest" })
define.message("audit", { event = "Event.Audit" })
define.item("coin", { name = "Coin" })
define.profile({ coins = 10, trades = 0 })

local trading = false

local function trade(from, to)
  if from ~= to and not from.away and not to.away and from.pawn:take("coin", 1) then
    to.pawn:give("coin", 1)
    for _, player in ipairs({ from, to }) do
      player:profile().coins = player.pawn:count("coin")
      player:profile().trades = player:profile().trades + 1
    end
  end
end

define.experience("market", {
  pawn = "hero:hero", max_players = 8,
  actions = {
    action.on_join(function(player)
      while player.pawn:take("coin", 1) do end
      for _ = 1, player:profile().coins do player.pawn:give("coin", 1) end
    end),
    action.on_leave(function(player, how) log.info(player.name .. " leaves: " .. how.reason) end),
    action.on_event("Event.Trade", function() trading = true end),
    action.on_event("Event.Rest", function() trading = false end),
    action.on_event("Event.Audit", function(asker)
      local books = {}
      for _, player in ipairs(world:players()) do
        books[player.name] = { held = player.pawn:count("coin"), coins = player:profile().coins, trades = player:profile().trades }
      end
      asker:notify("books", books)
    end),
    action.run(function()
      while true do
        wait(0.01)
        local players = world:players()
        if trading then trade(players[math.random(#players)], players[math.random(#players)]) end
      end
    end),
  },
})
return { depends = { hero = "*" } }`

func hostMarket(t testing.TB, dir string, args ...string) *host {
	t.Helper()
	files := map[string]string{"features/market/feature.lua": market}
	return hostIn(t, dir, files, append([]string{"serve", "market", "--auth", "secret", "--metrics-addr", "0"}, args...)...)
}

// traders are three players who go from server to server.
type traders struct {
	// visitor is the client of the last to join.
	*visitor
	// secrets and sure are by name. The second counts the trades that a store has acknowledged.
	secrets map[string]string
	sure    map[string]float64
}

func newTraders() *traders {
	return &traders{secrets: map[string]string{"Ada": "", "Ben": "", "Cy": ""}, sure: map[string]float64{}}
}

// enter joins a server, and audits what it has.
func (tr *traders) enter(h *host) {
	h.t.Helper()
	for i, name := range []string{"Ada", "Ben", "Cy"} {
		v := h.visit("")
		v.joinOnceFree("name", name, "resume", tr.secrets[name])
		tr.secrets[name] = v.last["joined"]["resume"].(string)
		tr.visitor = v
		if i < 2 {
			go v.drain()
		}
	}
	tr.audit()
}

// joinOnceFree joins as soon as no other server has the account.
func (v *visitor) joinOnceFree(fields ...any) {
	v.t.Helper()
	v.eventually("a free account", func() bool {
		answer := v.try("join", fields...)
		isEarly := answer["code"] == "elsewhere" || strings.Contains(fmt.Sprint(answer["message"]), "too often")
		if answer["type"] != "reply" && !isEarly {
			v.t.Fatalf("join %v: %v", fields, answer)
		}
		return !isEarly
	})
	v.await("a pawn", func() bool { return v.pawn() != nil })
}

// drain reads to the end, so that a client that has nothing to say is not dropped.
func (v *visitor) drain() {
	for {
		if _, _, err := v.socket.Read(v.t.Context()); err != nil {
			return
		}
	}
}

// awaitNotice returns the payload of the next notice of a name, and forgets all events so far.
func (v *visitor) awaitNotice(name string) object {
	v.t.Helper()
	isIt := func(e object) bool { return e["kind"] == "notice" && e["name"] == name }
	v.await(name, func() bool { return slices.ContainsFunc(v.events, isIt) })
	notice := v.events[slices.IndexFunc(v.events, isIt)]
	v.events = nil
	return notice["payload"].(object)
}

// audit fails if a coin is doubled or lost, or if an acknowledged trade is. It returns everyone's trades.
func (tr *traders) audit() map[string]float64 {
	tr.t.Helper()
	tr.ask("send", "message", "market:audit")
	books := tr.awaitNotice("books")
	trades := map[string]float64{}
	coins := 0.0
	for name := range tr.secrets {
		book := books[name].(object)
		coins += book["held"].(float64)
		trades[name] = book["trades"].(float64)
		if book["held"] != book["coins"] || trades[name] < tr.sure[name] {
			tr.t.Fatalf("%s has %v, after %v acknowledged trades", name, book, tr.sure[name])
		}
	}
	if coins != 30 {
		tr.t.Fatalf("there are %v coins, and not 30: %v", coins, books)
	}
	return trades
}

// trade starts the trading, and returns everyone's trades once there have been some more.
func (tr *traders) trade() (trades map[string]float64) {
	tr.t.Helper()
	before := tr.audit()
	tr.ask("send", "message", "market:trade")
	tr.eventually("some trades", func() bool {
		tr.ticks(3) // which keeps the audits within a client's allowance
		trades = tr.audit()
		return trades["Ada"] > before["Ada"] && trades["Ben"] > before["Ben"]
	})
	return trades
}

// tradeUntilAcknowledged goes by the server's count of writes. The first rise of that is a fresh figure. The write after
// it may have begun before the trades, and the one after that cannot have.
func (tr *traders) tradeUntilAcknowledged() {
	tr.t.Helper()
	trades := tr.trade()
	for range 3 {
		before := tr.scrape()["profile_writes_total"]
		tr.await("a write", func() bool { return tr.scrape()["profile_writes_total"] > before })
	}
	tr.sure = trades
}

// tradeAndRest returns once the trading has ended. The caller must then have the server acknowledge all of it.
func (tr *traders) tradeAndRest() {
	tr.t.Helper()
	tr.trade()
	tr.ask("send", "message", "market:rest")
	tr.ticks(2)
	tr.sure = tr.audit()
}

// together runs subtests all at once. They mostly wait, and t.Parallel would let only as many run as there are cores.
func together(t *testing.T, tests map[string]func(*testing.T)) {
	var running sync.WaitGroup
	for name, test := range tests {
		running.Go(func() { t.Run(name, test) })
	}
	running.Wait()
}
