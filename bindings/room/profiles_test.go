package room_test

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/bindings/room"
	"github.com/lyrebird/lyrebird/runtime/def"
)

func TestProfilesAreWrittenEachSecondAndAtEachEnd(t *testing.T) {
	t.Parallel()
	d := newDatabase()
	m := openMarket(t, d, room.Config{KeepPlayers: true})
	ada, bo, cy := m.join("Ada"), m.join("Bo"), m.join("Cy")
	ada.pay(bo, 3)
	m.pass(time.Second)
	d.expectPurse(t, "name:Ada", 7, "")
	d.expectPurse(t, "name:Bo", 13, "")
	m.pass(time.Second)
	expect(t, "the figures", m.ProfileStats(), room.ProfileStats{Writes: 1})

	ada.say(leave)
	d.expectPurse(t, "name:Ada", 7, "left")
	bo.quit()
	d.expectPurse(t, "name:Bo", 13, "away")
	expect(t, "claims", d.claims(), 1)

	cy.earn(1)
	m.shutDown()
	d.expectPurse(t, "name:Cy", 11, "stopped")
	expect(t, "claims", d.claims(), 0)

	next := m.reopen(sure(m.LiveGame().Save()), room.AuthName)
	expect(t, "the coins after a load", next.join("Cy").coins(), 11)
	expect(t, "players who were behind", next.logged("catches up"), 0)
}

func TestTheNextGameWaitsForNoStore(t *testing.T) {
	t.Parallel()
	for _, d := range []*database{nil, newDatabase()} {
		m := openMarket(t, d, room.Config{})
		ada := m.join("Ada")
		ada.earn(5)
		if d != nil {
			m.store.become(down)
		}
		sure(m.Game().Eval("world:finish()", nil))
		for _, span := range []time.Duration{time.Second, time.Second, 6 * time.Second} {
			m.pass(span)
		}
		ada.expectHeard("joined", "joined")
		expect(t, "arrivals with the coins", m.logged("Ada comes with 15"), 1)
		if d != nil {
			m.store.become(working)
			m.pass(3 * time.Second)
			d.expectPurse(t, "name:Ada", 15, "finished")
		}
		ada.quit()
		expect(t, "the coins after leaving", m.join("Bo", "resume", ada.secret).coins(), 15)
	}
}

func TestAWriteIsRepeatedUntilItsOutcomeIsKnown(t *testing.T) {
	t.Parallel()
	for _, trouble := range []health{down, full, deaf} {
		d := newDatabase()
		m := openMarket(t, d, room.Config{Auth: room.AuthJWT})
		ada := m.join("Ada", "credential", "pass of ada")
		m.store.become(trouble)
		for range 30 {
			ada.earn(1)
			m.pass(time.Second)
		}
		ada.quit()
		expect(t, "unwritten accounts", m.ProfileStats().Unwritten, 1)
		expect(t, "claims", d.claims(), 1)
		expect(t, "the coins on coming back", m.join("Ada", "credential", "pass of ada").coins(), 40)

		m.store.become(working)
		m.pass(2 * time.Second)
		d.expectPurse(t, "ada", 40, "left")
		expect(t, "the revision", d.record("ada").Revision, 2)
		expect(t, "notes of the failure", m.logged("cannot write profiles"), 1)
		expect(t, "notes of the recovery", m.logged("can write profiles again"), 1)
	}
}

func TestAShutdownWaitsForWritesAndNotForReleases(t *testing.T) {
	t.Parallel()
	m := openMarket(t, newDatabase(), room.Config{})
	m.join("Ada").earn(5)
	m.store.become(full)
	m.pass(time.Second)
	time.AfterFunc(50*time.Millisecond, func() { m.store.become(working) })
	m.shutDown()
	m.store.expectPurse(t, "name:Ada", 15, "stopped")

	m = openMarket(t, newDatabase(), room.Config{Auth: room.AuthSecret, Game: square})
	m.join("Ada")
	m.store.become(down)
	m.shutDown()
}

// The bubble's clock moves on while the room's goroutine sleeps.
func TestClaimsAreRenewedWhileTheRoomStandsStill(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		m := openMarket(t, newDatabase(), room.Config{})
		m.join("Ada")
		before := m.store.countCalls()
		time.Sleep(21 * time.Second)
		expect(t, "renewals", m.store.countCalls()-before, 10)
		m.Close()
		synctest.Wait()
		expect(t, "claims after Close", m.store.claims(), 0)
	})
}

// takeElsewhere has another server take an account whose claim has lapsed, and add 100 coins.
func takeElsewhere(m *market, name string) *trader {
	m.store.lapse()
	c := openMarket(m.t, m.store.database, room.Config{}).join(name)
	c.earn(100)
	c.market.pass(time.Second)
	return c
}

func TestAStaleTradeIsUndoneForBoth(t *testing.T) {
	t.Parallel()
	d := newDatabase()
	m := openMarket(t, d, room.Config{KeepPlayers: true})
	ada, bo := m.join("Ada"), m.join("Bo")
	elsewhere := takeElsewhere(m, "Ada")
	ada.pay(bo, 3)
	m.pass(time.Second)
	ada.expectHeard("joined", "left elsewhere")
	expect(t, "the partner's coins", bo.coins(), 10)
	expect(t, "its catching up", m.logged("Bo catches up with 10"), 1)

	elsewhere.quit()
	expect(t, "the coins on coming back", m.join("Ada").coins(), 110)
	expect(t, "its catching up", m.logged("Ada catches up with 110"), 1)
}

func TestALapsedClaimIsTakenAgainOrLost(t *testing.T) {
	t.Parallel()
	d := newDatabase()
	m := openMarket(t, d, room.Config{})
	ada, bo := m.join("Ada"), m.join("Bo")
	takeElsewhere(m, "Ada")
	m.RenewClaims()
	m.pass(time.Second)
	ada.expectHeard("joined", "left elsewhere")
	bo.expectHeard("joined")
	d.expectPurse(t, "name:Ada", 110, "")
	expect(t, "claims", d.claims(), 2)
}

func TestAfterACrashThePlayerIsKeptAndGetsTheStoresProfile(t *testing.T) {
	t.Parallel()
	first := openMarket(t, newDatabase(), room.Config{})
	ada := first.join("Ada")
	save := first.save()
	ada.earn(5)
	first.pass(time.Second)
	first.crash()

	m := first.reopen(save, room.AuthName)
	m.pass(time.Second)
	m.store.expectPurse(t, "name:Ada", 15, "")
	expect(t, "resumed", m.join("Ada").resumed, true)
	expect(t, "its catching up", m.logged("Ada catches up with 15"), 1)
}

func TestASaveIsWrittenUnlessItHoldsHalfATrade(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		meanwhile string
		ada, bo   int
	}{{"nothing", 7, 13}, {"Ada leaves", 10, 10}, {"Ada plays elsewhere", 110, 10}} {
		first := openMarket(t, newDatabase(), room.Config{})
		ada, bo := first.join("Ada"), first.join("Bo")
		first.store.become(down)
		ada.pay(bo, 3)
		if c.meanwhile == "Ada leaves" {
			ada.quit()
		}
		ended, cancel := context.WithCancel(t.Context())
		cancel()
		expect(t, "does the shutdown fail", first.Shutdown(ended) != nil, true)
		first.store.lapse()
		if c.meanwhile == "Ada plays elsewhere" {
			takeElsewhere(first, "Ada").quit()
		}

		m := first.reopen(sure(first.LiveGame().Save()), room.AuthName)
		m.store.become(down)
		m.join("Bo").expectHeard("error unavailable")
		m.store.become(working)
		expect(t, c.meanwhile, fmt.Sprint(m.join("Ada").coins(), m.join("Bo").coins()), fmt.Sprint(c.ada, c.bo))
		m.shutDown()
		m.store.expectPurse(t, "name:Bo", c.bo, "stopped")
	}
}

func TestASaveMendsAStoreFromAnOlderBackup(t *testing.T) {
	t.Parallel()
	first := openMarket(t, newDatabase(), room.Config{})
	first.join("Ada").earn(5)
	first.shutDown()
	m := openMarket(t, newDatabase(), room.Config{Game: bindings.GameConfig{Save: sure(first.LiveGame().Save())}})
	m.pass(0)
	m.store.expectPurse(t, "name:Ada", 15, "stopped")
}

func TestProfilesComeToThoseWhoAreSeatedAlready(t *testing.T) {
	t.Parallel()
	for request, want := range map[string]string{
		`{"type":"start","experience":"town:market"}`:   "Ada comes with 110",
		`{"type":"toggle","feature":"purse","on":true}`: "Ada catches up with 110",
	} {
		m := openMarket(t, newDatabase(), room.Config{Game: square, DesignerToken: "secret"})
		ada := m.join("Ada")
		takeElsewhere(m, "Ada").quit()
		ada.say(request)
		expect(t, want, m.logged(want), 1)
		ada.earn(1)
		m.shutDown()
		m.store.expectPurse(t, "name:Ada", 111, "stopped")
	}
}

func TestNobodyGetsAnEmptyProfileInTheNextGame(t *testing.T) {
	t.Parallel()
	m := openMarket(t, newDatabase(), room.Config{Game: square, DesignerToken: "secret"})
	ada := m.join("Ada")
	m.store.become(down)
	ada.say(`{"type":"start","experience":"town:market"}`)
	ada.expectHeard("joined", "left unavailable")
}

func TestADesignersPastNeverReachesTheStore(t *testing.T) {
	t.Parallel()
	for _, way := range []string{"quick save", "file", "play on"} {
		m := openMarket(t, newDatabase(), room.Config{DesignerToken: "secret"})
		ada := m.join("Ada")
		m.pass(100 * time.Millisecond)
		ada.say(`{"type":"save"}`)
		file := m.save()
		ada.earn(5)
		switch way {
		case "quick save":
			ada.say(`{"type":"load"}`)
		case "file":
			sure(m.Load(file))
		default:
			ada.say(`{"type":"seek","tick":3,"id":1}`)
			for !slices.Contains(ada.heard, "reply") {
				m.pass(0)
			}
			ada.say(`{"type":"play_on"}`)
		}
		expect(t, way+": the coins of that moment", ada.coins(), 10)
		expect(t, way+": notes", m.logged("writes no profiles"), 1)
		ada.earn(1000)
		bo := m.join("Bo")
		bo.earn(1000)
		m.pass(time.Second)
		tainted := m.save()

		bo.say(leave)
		expect(t, way+": the coins after leaving", m.join("Bo").coins(), 10)
		ada.say(`{"type":"start"}`)
		expect(t, way+": the coins after a restart", ada.coins(), 15)
		m.store.expectPurse(t, "name:Ada", 15, "replaced")
		m.crash()
		expect(t, way+": the coins from its save", m.reopen(tainted, room.AuthName).join("Bo").coins(), 10)
	}
}

func TestNobodyGainsByATradeWithSomeoneWhoIsBehind(t *testing.T) {
	t.Parallel()
	m := openMarket(t, newDatabase(), room.Config{})
	ada, bo := m.join("Ada"), m.join("Bo")
	m.stall()
	ada.earn(1)
	m.pass(time.Second)
	takeElsewhere(m, "Ada")
	ada.pay(bo, 2) // which waits behind the stale write
	m.store.stall.Unlock()
	m.AwaitAnswer()
	m.stall()
	m.pass(time.Second)
	ada.pay(bo, 3) // while the room asks whose Ada is
	m.pass(time.Second)
	m.unstall()
	m.pass(time.Second)
	expect(t, "the partner's coins", bo.coins(), 10)
	m.store.expectPurse(t, "name:Bo", 10, "")
}

type bufferCloser struct{ *bytes.Buffer }

func (bufferCloser) Close() error { return nil }

func TestARecordingRepeatsProfilesAndHoldsNoSecret(t *testing.T) {
	t.Parallel()
	var recorded bytes.Buffer
	record := func(def.Experience) io.WriteCloser { return bufferCloser{&recorded} }
	m := openMarket(t, newDatabase(), room.Config{Auth: room.AuthJWT, KeepPlayers: true, Record: record})
	ada := m.join("Ada", "credential", "pass of name:Ada")
	ada.quit()
	takeElsewhere(m, "Ada").quit()
	back := m.join("Ada", "credential", "pass of name:Ada")
	m.pass(time.Second)
	m.shutDown()

	expect(t, "can the recording be searched", strings.Contains(recorded.String(), "name:Ada"), true)
	told := recorded.String() + strings.Join(m.log, "\n")
	for _, secret := range []string{"pass of", ada.secret, back.secret} {
		expect(t, "is a secret in the recording or the log", strings.Contains(told, secret), false)
	}
	replay, faults := sure(bindings.ReadRecording(&recorded)).Replay(bindings.ReplayConfig{Home: marketCatalog()})
	expect(t, "has the replay failed", faults.Failed(), false)
	for !replay.Done() {
		replay.Step()
	}
	world := replay.Game().World()
	expect(t, "the purse in the replay", fmt.Sprint(purseOf(sure(world.Profile(world.Players()[0])))), fmt.Sprint(110, "stopped"))
	expect(t, "the hash", world.Hash(), m.LiveGame().World().Hash())
}
