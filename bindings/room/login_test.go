package room_test

import (
	"context"
	"testing"
	"time"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/bindings/account"
	"github.com/lyrebird/lyrebird/bindings/room"
)

const leave = `{"type":"leave"}`

var square = bindings.GameConfig{Experience: "town:square"}

func TestAGameWithoutProfilesLeavesTheStoreAlone(t *testing.T) {
	t.Parallel()
	m := openMarket(t, newDatabase(), room.Config{Game: square, KeepPlayers: true})
	ada, namesake := m.join("Ada"), m.join("Ada")
	expect(t, "the account", ada.account(), "name:Ada")
	expect(t, "the namesake's", namesake.account(), "name:Ada (2)")
	ada.quit()
	m.pass(time.Minute)
	m.shutDown()
	expect(t, "calls", m.store.countCalls(), 0)
}

func TestASecretWinsOverANameAcrossRestarts(t *testing.T) {
	t.Parallel()
	d := newDatabase()
	first := openMarket(t, d, room.Config{})
	ada := first.join("Ada")
	ada.earn(5)
	first.shutDown()

	m := openMarket(t, d, room.Config{})
	back := m.join("Bo", "resume", ada.secret)
	expect(t, "the name", back.name, "Ada")
	expect(t, "the coins", back.coins(), 15)
	expect(t, "the secret", back.secret, ada.secret)
	back.quit()

	byName := m.join("Ada")
	expect(t, "the coins by name", byName.coins(), 15)
	byName.quit()
	expect(t, "the account for the old secret", m.join("Bo", "resume", ada.secret).account(), "name:Bo")
	expect(t, "the account for the new one", m.join("Cy", "resume", byName.secret).account(), "name:Ada")
}

func TestUnderSecretANameFindsNobody(t *testing.T) {
	t.Parallel()
	d := newDatabase()
	m := openMarket(t, d, room.Config{Auth: room.AuthSecret, KeepPlayers: true, Game: square})
	ada := m.join("Ada")
	id := ada.account()
	ada.quit()
	m.join("Ada", "resume", "a guess").expectHeard("error unknown_secret")
	stranger := m.join("Ada")
	expect(t, "the stranger's name", stranger.name, "Ada (2)")
	expect(t, "has the stranger the account", stranger.account() == id, false)

	back := m.join("Eve", "resume", ada.secret)
	expect(t, "resumed", back.resumed, true)
	back.say(leave)
	other := openMarket(t, d, room.Config{Auth: room.AuthSecret})
	expect(t, "the account after leaving", other.join("Ada", "resume", ada.secret).account(), id)
	m.join("Ada", "resume", ada.secret).expectHeard("error elsewhere")
}

func TestTheSecretsOfASaveOutlastAChangeOfAuth(t *testing.T) {
	t.Parallel()
	first := openMarket(t, newDatabase(), room.Config{Game: square})
	ada := first.join("Ada")
	m := first.reopen(first.save(), room.AuthSecret)
	m.join("Ada", "resume", ada.secret).say(leave)
	expect(t, "the account", m.join("Ada", "resume", ada.secret).account(), "name:Ada")
}

func TestUnderJWTOnlyTheCredentialSaysWho(t *testing.T) {
	t.Parallel()
	m := openMarket(t, newDatabase(), room.Config{Auth: room.AuthJWT, KeepPlayers: true})
	ada := m.join("Ada", "credential", "pass of ada")
	expect(t, "the account", ada.account(), "ada")
	m.join("Ada", "resume", ada.secret).expectHeard("error credential")
	m.join("Ada", "credential", "forged").expectHeard("error credential")
	m.join("Ada", "credential", "pass of ada").expectHeard("error in_use")

	second := m.join("Ada", "credential", "pass of ada", "resume", ada.secret)
	ada.expectHeard("joined", "error replaced")
	second.quit()
	eve := m.join("Ada", "credential", "pass of eve", "resume", ada.secret)
	expect(t, "the account of another sub", eve.account(), "eve")
	expect(t, "its name", eve.name, "Ada (2)")
	back := m.join("Ada", "credential", "pass of ada")
	expect(t, "the player", back.player, ada.player)
	expect(t, "is the secret the same", back.secret == ada.secret, false)
	expect(t, "the secret in the store", m.store.record("ada").SecretHash, "")
}

func TestJoinsInFlightTogetherGetOnePlayerForEachAccount(t *testing.T) {
	t.Parallel()
	m := openMarket(t, newDatabase(), room.Config{Auth: room.AuthJWT})
	m.stall()
	first, second := m.join("Ada", "credential", "pass of ada"), m.join("Bo", "credential", "pass of ada")
	m.unstall()
	first.expectHeard("joined")
	second.expectHeard("error in_use")

	m = openMarket(t, newDatabase(), room.Config{})
	m.stall()
	first, second = m.join("Ada"), m.join("Ada")
	m.unstall()
	expect(t, "the accounts", first.account()+", "+second.account(), "name:Ada, name:Ada (2)")
}

func TestRequestsWaitInOrderBehindAJoin(t *testing.T) {
	t.Parallel()
	m := openMarket(t, newDatabase(), room.Config{})
	m.stall()
	ada := m.join("Ada")
	ada.say(`{"type":"ping","id":1}`, leave, `{"type":"join","name":"Bo"}`, `{"type":"ping","id":2}`)
	ada.expectHeard()
	m.unstall()
	ada.expectHeard("joined", "reply", "left asked", "joined", "reply")

	m.stall()
	flood := m.join("Cy")
	for range 1025 {
		flood.say(`{"type":"ping"}`)
	}
	flood.expectHeard("error refused")
	m.unstall()
}

func TestAJoinThatComesToNothingLeavesNoClaim(t *testing.T) {
	t.Parallel()
	d := newDatabase()
	m := openMarket(t, d, room.Config{})
	m.stall()
	m.join("Ada").quit()
	m.unstall()
	expect(t, "claims after the client has gone", d.claims(), 0)

	m.stall()
	late := m.join("Bo")
	m.pass(9 * time.Second)
	late.expectHeard("error unavailable")
	m.unstall()
	expect(t, "claims after the time limit", d.claims(), 0)

	m.store.become(deaf)
	m.join("Cy").expectHeard("error unavailable")
	m.store.become(working)
	m.RenewClaims()
	m.pass(time.Second)
	expect(t, "claims after a lost answer", d.claims(), 0)

	m.stall()
	four := []*trader{m.join("A"), m.join("B"), m.join("C"), m.join("D")}
	m.unstall()
	four[3].expectHeard("error full")
	expect(t, "claims in a full game", d.claims(), 3)

	four[0].quit()
	m.stall()
	last := m.join("E")
	go m.store.stall.Unlock()
	expect(t, "the shutdown", m.Shutdown(context.Background()), nil)
	last.expectHeard("error unavailable")
	expect(t, "claims after a shutdown", d.claims(), 0)
}

func TestAFullGameMakesNoAccounts(t *testing.T) {
	t.Parallel()
	m := openMarket(t, newDatabase(), room.Config{Auth: room.AuthSecret})
	for range 5 {
		m.join("Sam")
	}
	expect(t, "accounts", len(m.store.records), 3)
}

func TestWithTheStoreDownOnlyAPlayerWhoIsPresentComesBack(t *testing.T) {
	t.Parallel()
	m := openMarket(t, newDatabase(), room.Config{Auth: room.AuthSecret})
	ada := m.join("Ada")
	m.store.become(down)
	m.join("Bo").expectHeard("error unavailable")
	ada.Drop("")
	m.join("Ada", "resume", ada.secret).expectHeard("joined")
}

func TestAProfileThatCannotBeReadRefusesTheJoin(t *testing.T) {
	t.Parallel()
	d := newDatabase()
	m := openMarket(t, d, room.Config{KeepPlayers: true})
	m.join("Ada").quit()
	for _, name := range []string{"Ada", "Bo"} {
		d.records["name:"+name] = account.Record{ID: "name:" + name, Revision: 9, Profile: []byte("damaged")}
		m.join(name).expectHeard("error profile")
		m.pass(time.Second)
		expect(t, "the stored profile", string(d.record("name:"+name).Profile), "damaged")
	}
	all, away := m.Players()
	expect(t, "players, those away, and claims", [3]int{all, away, d.claims()}, [3]int{1, 1, 0})
}
