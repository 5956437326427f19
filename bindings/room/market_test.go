package room_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"
	"testing/fstest"
	"time"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/bindings/room"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
)

// The market has a profile with coins, and the square has none.
var marketCatalog = sync.OnceValue(func() *bindings.Catalog {
	files := fstest.MapFS{
		"town/feature.lua": {Data: []byte(`
			define.experience("square", { max_players = 3 })
			define.experience("market", { max_players = 3, features = { "purse" } })
			return {}`)},
		"purse/feature.lua": {Data: []byte(`
			define.profile({ coins = 10, left = "" })
			return { actions = {
				action.on_join(function(player, how)
					log.info(player.name .. (how.behind and " catches up with " or " comes with ") .. player:profile().coins)
				end),
				action.on_leave(function(player, how) player:profile().left = how.reason end),
			} }`)},
	}
	return sure(bindings.Open(bindings.Config{FS: []fs.FS{files}}))
})

// tester is what both kinds of test have.
type tester interface {
	Helper()
	Fatalf(format string, args ...any)
	Cleanup(func())
}

// market is a room with a clock that the test moves, and perhaps a store.
type market struct {
	*room.Room
	t       tester
	store   *store
	clock   time.Time
	stalled bool
	// log has the room's notes, and what the scripts have logged.
	log []string
}

// openMarket plays the market, unless the config has a game. The database may be nil.
func openMarket(t tester, d *database, config room.Config) *market {
	t.Helper()
	m := &market{t: t, clock: time.Unix(1, 0)}
	if d != nil {
		m.store = &store{database: d}
		config.Store = m.store
	}
	if config.Game.Experience == "" && config.Game.Save == nil {
		config.Game.Experience = "town:market"
	}
	if config.Auth == room.AuthJWT {
		config.Verify = verifyPass
	}
	config.Catalog = marketCatalog()
	config.Now = func() time.Time { return m.clock }
	config.OnNote = func(text string) { m.log = append(m.log, text) }
	config.OnEvents = func(events []event.Event) {
		for _, e := range events {
			if e.Kind == event.Log || e.Kind == event.Fault {
				m.log = append(m.log, e.Text)
			}
		}
	}
	m.Room = sure(room.New(config))
	t.Cleanup(m.Close)
	return m
}

func verifyPass(credential string) (string, error) {
	account, ok := strings.CutPrefix(credential, "pass of ")
	if !ok {
		return "", errors.New("that is no pass")
	}
	return account, nil
}

// reopen starts a server from a save of this one.
func (m *market) reopen(save *runtime.Save, auth room.Auth) *market {
	return openMarket(m.t, m.store.database, room.Config{Auth: auth, KeepPlayers: true, Game: bindings.GameConfig{Save: save}})
}

// pass lets time go by, and the store answer unless it is stalled.
func (m *market) pass(span time.Duration) {
	m.t.Helper()
	m.clock = m.clock.Add(span)
	if err := m.Update(); err != nil {
		m.t.Fatalf("%v", err)
	}
	if m.store != nil && !m.stalled {
		m.AwaitStore()
	}
}

func (m *market) stall() {
	m.store.stall.Lock()
	m.stalled = true
}

func (m *market) unstall() {
	m.store.stall.Unlock()
	m.stalled = false
	m.pass(0)
}

// save is a host's autosave.
func (m *market) save() *runtime.Save {
	m.WriteProfiles()
	save := sure(m.LiveGame().Save())
	m.pass(0)
	return save
}

// crash ends the server without a word to the store, where its claims lapse.
func (m *market) crash() {
	m.store.become(down)
	m.Close()
	m.store.lapse()
}

func (m *market) shutDown() {
	m.t.Helper()
	if err := m.Shutdown(context.Background()); err != nil {
		m.t.Fatalf("%v", err)
	}
}

func (m *market) logged(text string) (count int) {
	for _, line := range m.log {
		if strings.Contains(line, text) {
			count++
		}
	}
	return count
}

// trader is a client of a market.
type trader struct {
	*room.Client
	market *market
	// heard has the type of each message that is about joining or answers a request, with its code or reason.
	heard   []string
	player  def.Entity
	name    string
	secret  string
	resumed bool
}

// join connects a designer, and gives its join some more fields, each a name and a value.
func (m *market) join(name string, fields ...string) *trader {
	m.t.Helper()
	c := &trader{market: m}
	c.Client = m.Connect(c.hear)
	join := map[string]string{"type": "join", "name": name}
	for pair := range slices.Chunk(fields, 2) {
		join[pair[0]] = pair[1]
	}
	c.say(hello, string(sure(json.Marshal(join))))
	return c
}

func (c *trader) hear(text []byte, _ string) {
	var message struct {
		Type, Code, Reason, Name, Resume string
		Resumed                          bool
	}
	if err := json.Unmarshal(text, &message); err != nil {
		panic(err)
	}
	switch message.Type {
	case "joined":
		c.name, c.secret, c.resumed = message.Name, message.Resume, message.Resumed
		c.player = c.market.playerCalled(c.name)
	case "left":
		c.player = 0
	case "error", "reply":
	default:
		return
	}
	c.heard = append(c.heard, strings.TrimSpace(message.Type+" "+message.Code+message.Reason))
}

func (m *market) playerCalled(name string) def.Entity {
	for _, player := range m.Game().World().Players() {
		if info, _ := m.Game().World().Info(player); info.Name == name {
			return player
		}
	}
	return 0
}

func (c *trader) say(messages ...string) {
	c.market.t.Helper()
	for _, message := range messages {
		if err := c.Receive([]byte(message)); err != nil {
			c.market.t.Fatalf("%s: %v", message, err)
		}
	}
	c.market.pass(0)
}

func (c *trader) quit() {
	c.Close()
	c.player = 0
	c.market.pass(0)
}

func (c *trader) expectHeard(want ...string) {
	c.market.t.Helper()
	expect(c.market.t, "what the client has heard", fmt.Sprintf("%q", c.heard), fmt.Sprintf("%q", want))
}

func (c *trader) account() string {
	info, _ := c.market.Game().World().Info(c.player)
	return info.Account
}

func (c *trader) coins() int {
	return int(sure(c.market.Game().World().ProfileData(c.player, "purse")).Field("coins").(float64))
}

func (c *trader) earn(coins int) {
	total := float64(c.coins() + coins)
	sure(c.market.Game().World().EditProfile(c.player, "purse")).Set("coins", total)
}

func (c *trader) pay(other *trader, coins int) {
	c.earn(-coins)
	other.earn(coins)
}

// purseOf returns the coins in a stored profile, and how its player last left.
func purseOf(profile []byte) (coins int, left string) {
	part, ok := sure(runtime.DecodeProfile(profile))["purse"]
	if !ok {
		return 10, ""
	}
	return int(part.Data.Field("coins").(float64)), part.Data.Field("left").(string)
}

func (d *database) expectPurse(t tester, id string, coins int, left string) {
	t.Helper()
	expect(t, "the stored purse of "+id, fmt.Sprint(purseOf(d.record(id).Profile)), fmt.Sprint(coins, left))
}

func expect[T comparable](t tester, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}
