package room_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/bindings/internal/mirror"
	"github.com/lyrebird/lyrebird/bindings/internal/protocol"
	"github.com/lyrebird/lyrebird/bindings/room"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/tests/testenv/replica"
)

var spyGames = flag.Int("games", 8, "how many games of spies to play")

// Each seed plays a game in which entities move, change hands, and are hidden and shown at random. No client may be sent a
// secret of another's, or the id of an entity that it could not see. After each of its messages it must have just what the
// model says, with the fields that a new mirror of a copy of the world gives.
func TestSecretsStaySecretAndMirrorsStayTrue(t *testing.T) {
	catalog := sure(bindings.Open(bindings.Config{Dirs: []string{"testdata"}}))
	for seed := range *spyGames {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			g := newSpyGame(t, catalog, uint64(seed))
			for range 300 {
				g.move()
				if g.IntN(2) == 0 {
					g.tick()
				}
			}
			for range 60 {
				g.tick()
			}
			g.checkAllWasSaid()
		})
	}
}

type spyGame struct {
	*host
	*rand.Rand
	model
	catalog  *bindings.Catalog
	conceals bool
	spies    []*spy
	shouts   int
	log      []string
	// lastHandles has that of each id, even once its entity has gone.
	lastHandles map[float64]def.Entity
}

// spy is a client.
type spy struct {
	*visitor
	replica.Replica
	hello             string
	designer, compact bool
	joins             int
	inbox             [][]byte
	eye               geom.Vec3
	// These have the ids that it could see, and that were its own, at some moment since its last tick.
	couldSee, owned map[float64]bool
	shoutsDue       []float64
	// secretsHeard counts those of its own, and removals the entities that left its view and still existed.
	secretsHeard, removals int
}

func newSpyGame(t *testing.T, catalog *bindings.Catalog, seed uint64) *spyGame {
	g := &spyGame{host: &host{t: t, clock: time.Unix(1, 0)}, Rand: rand.New(rand.NewPCG(seed, 1)), catalog: catalog}
	experience := []string{"far", "near", "far", "open"}[seed%4]
	g.Room = sure(room.New(room.Config{
		Catalog:       catalog,
		Game:          bindings.GameConfig{Experience: "spies:" + experience, Seed: seed},
		DesignerToken: "secret",
		Now:           func() time.Time { return g.clock },
	}))
	t.Cleanup(g.Close)
	world := g.Game().World()
	g.conceals = experience != "open"
	g.model = model{world: world, shownTo: map[def.Entity]string{}, sharesWith: map[def.Entity]string{}}
	g.lastHandles = map[float64]def.Entity{}
	g.distance = world.Experience().ViewDistance

	for _, options := range []string{``, ``, `,"rate":20`, `,"rate":7`, `,"compact":true`, `,"compact":true,"rate":10`, `,"token":"secret"`} {
		c := &spy{visitor: &visitor{t: t}, hello: options, eye: geom.Vec3{X: 100}, couldSee: map[float64]bool{}, owned: map[float64]bool{}}
		c.designer = strings.Contains(options, "token")
		c.compact = strings.Contains(options, "compact")
		c.Client = g.Connect(func(text []byte, _ string) { c.inbox = append(c.inbox, text) })
		c.say(`{"type":"hello","version":1` + options + `}`)
		g.spies = append(g.spies, c)
	}
	g.note()
	for _, c := range g.spies[1:] {
		c.join(g)
		g.tick()
	}
	return g
}

func (c *spy) join(g *spyGame) {
	c.joins++
	c.say(fmt.Sprintf(`{"type":"join","name":"Spy %d"}`, slices.Index(g.spies, c)))
}

func (c *spy) player(g *spyGame) def.Entity { return g.world.Entity(uint64(c.Player)) }

func (g *spyGame) fail(format string, args ...any) {
	g.t.Helper()
	g.t.Fatalf("%s\nat tick %d, after\n%s", fmt.Sprintf(format, args...), g.world.Tick(), strings.Join(g.log[max(0, len(g.log)-12):], "\n"))
}

// note adds to what each client could see.
func (g *spyGame) note() {
	for _, c := range g.spies {
		player := c.player(g)
		if info, _ := g.world.Info(player); info.Pawn != 0 {
			c.eye = g.placeOf(info.Pawn)
		}
		for _, e := range g.world.Find(nil) {
			id := float64(e.ID())
			g.lastHandles[id] = e
			c.couldSee[id] = c.couldSee[id] || g.sees(player, c.eye, e)
			c.owned[id] = c.owned[id] || player != 0 && g.ownerOf(e) == player
		}
	}
}

// tick plays one, and checks what it sends.
func (g *spyGame) tick() {
	before := g.world.Tick()
	for g.world.Tick() == before {
		g.updateAfter(g.Due().Sub(g.clock))
	}
	messages := map[*spy][]replica.Object{}
	for _, c := range g.spies {
		for _, text := range c.inbox {
			message, err := c.Apply(text)
			if err != nil || message["type"] == "error" {
				g.fail("the client with %q got %s: %v", c.hello, text, err)
			}
			messages[c] = append(messages[c], message)
		}
	}
	g.note()

	fresh := sync.OnceValue(g.freshMirror)
	for _, c := range g.spies {
		inbox := c.inbox
		c.inbox = nil
		for i, message := range messages[c] {
			g.checkForLeaks(c, inbox[i], message)
		}
		if !slices.ContainsFunc(messages[c], func(m replica.Object) bool { return m["type"] == "tick" }) {
			continue
		}
		g.checkEntities(c)
		// A wrong field stays wrong, and a copy of the game is slow to make.
		if g.world.Tick()%4 == 0 {
			g.checkFields(c, fresh())
		}
		clear(c.couldSee)
		clear(c.owned)
	}
	g.note()
}

// freshMirror returns a new one, of a copy of the game.
func (g *spyGame) freshMirror() *mirror.Mirror {
	fork, faults := g.catalog.Start(bindings.GameConfig{Snapshot: sure(g.Game().Snapshot())})
	if faults.Failed() {
		g.fail("%v", faults)
	}
	fresh := mirror.New(fork.World())
	fresh.Frame()
	return fresh
}

func (g *spyGame) checkEntities(c *spy) {
	var want []float64
	for _, e := range g.world.Find(nil) {
		if c.designer || g.sees(c.player(g), c.eye, e) {
			want = append(want, float64(e.ID()))
		}
	}
	if got := slices.Sorted(maps.Keys(c.Entities)); !slices.Equal(got, want) {
		g.fail("the client with %q and the player %v has the entities %v, and should have %v", c.hello, c.Player, got, want)
	}
}

func (g *spyGame) checkFields(c *spy, fresh *mirror.Mirror) {
	if c.Player == 0 && c.joins > 0 {
		return // only its own connection knows where its player was
	}

	var snapshot replica.Replica
	sure(snapshot.Apply(fresh.Snapshot(&mirror.Feed{IsDesigner: c.designer}, c.player(g), &protocol.SnapshotHeader{})))
	if len(c.Entities) != len(snapshot.Entities) {
		g.fail("the client with %q has %d entities, and a snapshot has %d", c.hello, len(c.Entities), len(snapshot.Entities))
	}
	for id, want := range snapshot.Entities {
		got := c.Entities[id]
		isSame := reflect.DeepEqual(got, want)
		if c.compact {
			isSame = isNear(got, want, "", c.Entities[c.Player]["pawn"] == id)
		}
		if !isSame {
			g.fail("the client with %q and the player %v has\n%v\nand a snapshot has\n%v", c.hello, c.Player, got, want)
		}
	}
}

// isNear compares the values of a field, or two entities, as closely as compact messages promise.
func isNear(a, b any, field string, isOwnPawn bool) bool {
	switch x := a.(type) {
	case float64:
		tolerance := 0.0005
		if !isOwnPawn && slices.Contains([]string{"x", "y", "z", "yaw", "pitch"}, field) {
			tolerance = 0.5
		}
		return math.Abs(x-b.(float64)) <= tolerance
	case replica.Object:
		y, _ := b.(replica.Object)
		for name, inner := range x {
			if y[name] == nil || !isNear(inner, y[name], name, isOwnPawn) {
				return false
			}
		}
		return len(x) == len(y)
	}
	return reflect.DeepEqual(a, b)
}

var (
	secretNumber = regexp.MustCompile(`\b7000\d{3}\b`)
	secretWord   = regexp.MustCompile(`Role|disguise|peek|Mask|Gold|ring|Whisper|Echo`)
	entityInText = regexp.MustCompile(`entity (\d+)`)
)

func (g *spyGame) checkForLeaks(c *spy, sent []byte, message replica.Object) {
	if c.designer {
		return
	}
	// A compact message hides its numbers, so it is searched both as it was sent and as it reads.
	text := string(sent) + string(sure(json.Marshal(message)))
	for _, number := range secretNumber.FindAllString(text, -1) {
		c.secretsHeard++
		if id := float64(sure(strconv.Atoi(number)) - 7000000); !c.owned[id] {
			g.fail("the client with %q and the player %v got a secret of entity %v in\n%s", c.hello, c.Player, id, text)
		}
	}
	for _, list := range []string{"entities", "events"} {
		items, _ := message[list].([]any)
		for _, item := range items {
			g.checkObject(c, item.(replica.Object))
		}
	}
	removed, _ := message["removed"].([]any)
	for _, id := range removed {
		if g.world.Entity(uint64(id.(float64))) != 0 {
			c.removals++
		}
	}
}

// checkObject takes an entity or an event.
func (g *spyGame) checkObject(c *spy, o replica.Object) {
	text := string(sure(json.Marshal(o)))
	subject, _ := o["id"].(float64)
	if id, isEvent := o["entity"].(float64); isEvent {
		subject = id
	}
	// A cast's whisper is on the game, and its number has been checked.
	isWhisper := strings.Contains(text, "word")
	if g.conceals && secretWord.MatchString(text) && !c.owned[subject] && !isWhisper {
		g.fail("the client with %q and the player %v got a concealed part of another's in %s", c.hello, c.Player, text)
	}

	// The model is asked between ticks, and a pawn may appear on a pickup and take it within one.
	if source, ok := o["source"].(float64); ok && o["kind"] == "pickup" && c.owned[subject] && g.shownTo[g.lastHandles[source]] == "" {
		c.couldSee[source] = true
	}
	mentions := idsIn(o, false)
	for _, match := range entityInText.FindAllStringSubmatch(text, -1) {
		mentions = append(mentions, sure(strconv.ParseFloat(match[1], 64)))
	}
	for _, id := range mentions {
		// Until its first secret, a world names entities that have gone.
		if !c.couldSee[id] && g.world.HasSecrets() {
			g.fail("the client with %q and the player %v was told of the hidden entity %v in %s", c.hello, c.Player, id, text)
		}
	}
}

// idsIn returns the numbers that stand for entities. In a script's tables of this game, all but a few do.
func idsIn(value any, isID bool) (ids []float64) {
	switch v := value.(type) {
	case float64:
		if isID {
			ids = append(ids, v)
		}
	case []any:
		for _, item := range v {
			ids = append(ids, idsIn(item, isID)...)
		}
	case replica.Object:
		for key, inner := range v {
			if id, err := strconv.ParseFloat(key, 64); err == nil && inner == true {
				ids = append(ids, id)
			}
			names := []string{"id", "entity", "source", "player", "pawn", "owner", "builder", "who", "all", "1"}
			ids = append(ids, idsIn(inner, slices.Contains(names, key))...)
		}
	}
	return ids
}

// checkAllWasSaid sees that nothing was hidden needlessly, and that the game had something to hide.
func (g *spyGame) checkAllWasSaid() {
	secrets, removals := 0, 0
	for _, c := range g.spies {
		var heard []float64
		for _, e := range c.Events {
			if e["tag"] == "GameplayCue.Shout" {
				heard = append(heard, e["params"].(replica.Object)["number"].(float64))
			}
		}
		for _, number := range c.shoutsDue {
			if !slices.Contains(heard, number) {
				g.fail("the client with %q did not hear shout %v", c.hello, number)
			}
		}
		if !slices.IsSorted(heard) || len(slices.Compact(slices.Clone(heard))) != len(heard) {
			g.fail("the client with %q heard the shouts %v", c.hello, heard)
		}
		secrets += c.secretsHeard
		removals += c.removals
	}
	if removals == 0 || g.conceals && secrets == 0 || g.world.FaultCount() > 0 {
		g.fail("owners heard %d secrets, %d entities went out of view, and there were %d faults", secrets, removals, g.world.FaultCount())
	}
}
