package room_test

import (
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/bindings/room"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/tests/testenv"
)

var tradersNames = []string{"Ada", "Bo", "Cy", "Di"}

// tradingServer is a market with its clients and its last save.
type tradingServer struct {
	*market
	traders []*trader
	saved   *runtime.Save
}

func (s *tradingServer) start(t tester, d *database, keepsPlayers bool) {
	config := room.Config{Auth: room.AuthJWT, KeepPlayers: keepsPlayers, Game: bindings.GameConfig{Save: s.saved}}
	s.market = openMarket(t, d, config)
	s.traders = nil
	s.pass(0)
}

func (s *tradingServer) admit(name string) {
	s.traders = append(s.traders, s.join(name, "credential", "pass of "+name))
}

func (s *tradingServer) seated() []*trader {
	return slices.DeleteFunc(slices.Clone(s.traders), func(c *trader) bool { return c.player == 0 })
}

// act does one thing that can happen to a server.
func (s *tradingServer) act(t *rapid.T) {
	seated := s.seated()
	acts := []string{
		"join", "join", "join", "join", "trade", "trade", "trade", "trade", "wait", "wait", "quit", "leave",
		"save", "save", "fail", "mend", "mend", "stall", "lapse", "renew", "crash", "finish",
	}
	// Draws favour small numbers, and the remainder spreads them.
	act := acts[rapid.IntRange(0, 1<<20).Draw(t, "act")%len(acts)]
	defer func() {
		t.Logf("%p: %s %q", s, act, s.log)
		s.log = nil
	}()
	switch {
	case act == "join":
		s.admit(rapid.SampledFrom(tradersNames).Draw(t, "name"))
	case act == "trade" && len(seated) > 1:
		order := rapid.Permutation(seated).Draw(t, "traders")
		order[0].pay(order[1], rapid.IntRange(1, 2).Draw(t, "coins"))
	case act == "quit" && len(seated) > 0:
		seated[0].quit()
	case act == "leave" && len(seated) > 0:
		seated[0].say(leave)
	case act == "save":
		s.saved = s.save()
	case act == "fail":
		s.store.become(rapid.SampledFrom([]health{down, full, deaf}).Draw(t, "health"))
	case act == "mend":
		s.mend()
	case act == "stall" && !s.stalled:
		s.stall()
	case act == "lapse":
		s.store.lapse()
	case act == "renew" && !s.stalled:
		s.RenewClaims()
	case act == "crash":
		s.crash()
		if s.stalled {
			s.store.stall.Unlock()
		}
		s.start(t, s.store.database, rapid.Bool().Draw(t, "keeps players"))
	case act == "finish" && !s.stalled:
		sure(s.Game().Eval("world:finish()", nil))
		s.pass(time.Second)
		s.pass(6 * time.Second)
	default:
		s.pass(time.Second)
	}
}

func (s *tradingServer) mend() {
	s.store.become(working)
	if s.stalled {
		s.unstall()
	}
}

// Each account begins with ten coins, and trades only move them. So the store has forty after every write.
func TestTradesConserveCoinsThroughCrashesAndOutages(t *testing.T) {
	t.Parallel()
	testenv.Property(t, func(t *rapid.T) {
		d := newDatabase()
		wrongTotals := []int{}
		d.afterWrite = func() {
			total := 0
			for _, name := range tradersNames {
				coins, _ := purseOf(d.records[name].Profile)
				total += coins
			}
			if total != 40 {
				wrongTotals = append(wrongTotals, total)
			}
		}
		servers := []*tradingServer{{}, {}}
		for _, s := range servers {
			s.start(t, d, true)
		}
		for _, name := range tradersNames[:3] {
			servers[0].admit(name)
		}
		for range 80 {
			servers[rapid.IntRange(0, 2).Draw(t, "server")/2].act(t)
		}

		for _, s := range servers {
			s.mend()
			s.RenewClaims()
			for range 3 {
				s.pass(2 * time.Second)
			}
			for _, c := range s.seated() {
				stored, _ := purseOf(d.record(c.account()).Profile)
				expect(t, "the coins of "+c.name+" beside the store's", c.coins(), stored)
			}
			s.shutDown()
		}
		expect(t, "claims", d.claims(), 0)
		if len(wrongTotals) > 0 {
			t.Fatalf("the store has held %v coins in all", wrongTotals)
		}
	})
}
