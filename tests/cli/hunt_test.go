package cli_test

import (
	"fmt"
	"slices"
	"syscall"
	"testing"
)

// patron gives a hero of the hunt a ring and a level for the message "gift", and tells what it has.
const patron = `
define.tags({ "Event.Gift" })
define.message("gift", { event = "Event.Gift", fields = { count = 0 } })
return { depends = { gear = "*", levels = "*" }, actions = {
  action.on_event("Event.Gift", function(player, gift)
    for _ = 1, gift.count do
      assert(player.pawn:give("gear:ring", 1))
      player:set_base("Level", player:base("Level") + 1)
    end
    player:notify("has", { rings = player.pawn:count("gear:ring"), level = player:get("Level") })
  end),
} }`

func aHeroOutlastsARestartAndAKill(t *testing.T, p place) {
	dir := t.TempDir()
	flags := p.with("serve", "hunt", "--with", "patron", "--arg", "bots=0", "--arg", "waves=0", "--metrics-addr", "0")
	// visit starts a server, where Ada takes some gifts, and must then have so many in all.
	visit := func(gifts, all int, more ...string) *visitor {
		t.Helper()
		v := hostIn(t, dir, map[string]string{"features/patron/feature.lua": patron}, slices.Concat(flags, more)...).player("Ada")
		v.ask("send", "message", "patron:gift", "fields", object{"count": gifts})
		if got, want := fmt.Sprint(v.awaitNotice("has")), fmt.Sprintf("map[level:%d rings:%d]", all+1, all); got != want {
			t.Fatalf("Ada has %s, want %s", got, want)
		}
		return v
	}
	visit(1, 1, lastingWorld...).stop(syscall.SIGTERM)

	// A hero who joins with what the store has, and stands still, gives the server nothing else to write.
	v := visit(1, 2)
	v.await("a write", func() bool { return v.scrape()["profile_writes_total"] > 0 })
	v.kill()
	p.age(10)
	visit(0, 2, lastingWorld...) // whose save has one ring
}
