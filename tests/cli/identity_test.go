package cli_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"syscall"
	"testing"

	"github.com/coder/websocket"

	"github.com/lyrebird/lyrebird/bindings"
)

// savedWorld starts servers, one after another, on one save.
type savedWorld struct {
	*host
	file string
	args []string
}

func hostSavedWorld(t *testing.T, file string, args ...string) *savedWorld {
	t.Helper()
	w := &savedWorld{file: file, args: append(args, "--load", file, "--save", file)}
	w.host = hostGame(t, map[string]string{ledgerFile: ledger}, w.args...)
	return w
}

func newSavedWorld(t *testing.T, args ...string) *savedWorld {
	t.Helper()
	return hostSavedWorld(t, t.TempDir()+"/world.lysave", args...)
}

func (w *savedWorld) restart() {
	w.t.Helper()
	w.stop(syscall.SIGTERM)
	w.host = hostGame(w.t, map[string]string{ledgerFile: ledger}, w.args...)
}

// enter joins, with a secret that may be empty.
func (h *host) enter(name, secret string) *visitor {
	h.t.Helper()
	v := h.visit("")
	v.ask("join", "name", name, "resume", secret)
	v.await("a pawn", func() bool { return v.pawn() != nil })
	return v
}

func (v *visitor) secret() string { return v.last["joined"]["resume"].(string) }

func (v *visitor) playerID() float64 { return v.last["joined"]["player"].(float64) }

// goAway hangs up, and waits until the server has noticed.
func (v *visitor) goAway() {
	v.t.Helper()
	watcher := v.visit("")
	// Its first view is of the last frame, which may be from before the player came back.
	watcher.await("its being here", func() bool {
		player := watcher.entities[v.playerID()]
		return player != nil && player["away"] != true
	})
	v.must(v.socket.Close(websocket.StatusNormalClosure, ""))
	watcher.await("its going away", func() bool { return watcher.entities[v.playerID()]["away"] == true })
	v.must(watcher.socket.CloseNow())
}

func TestNamesakesGetTheirOwnPlayersAfterARestart(t *testing.T) {
	t.Parallel()
	w := newSavedWorld(t, "serve", "ledger")
	first, second := w.enter("Sam", ""), w.enter("Sam", "")
	if first.pawn()["name"] != "Sam" || second.pawn()["name"] != "Sam (2)" || second.last["joined"]["name"] != "Sam (2)" {
		t.Errorf("they show as %v and %v", first.pawn()["name"], second.pawn()["name"])
	}
	w.restart()
	for _, old := range []*visitor{second, first} {
		if back := w.enter("Sam", old.secret()); back.playerID() != old.playerID() || back.secret() != old.secret() {
			t.Errorf("%v is back as %v", old.last["joined"], back.last["joined"])
		}
	}
}

func TestTakingAPlayerByNameEndsItsOldSecret(t *testing.T) {
	t.Parallel()
	w := newSavedWorld(t, "serve", "ledger")
	w.enter("Ada", "").goAway()
	borrower := w.enter("Ada", "")
	borrower.goAway()
	owner := w.enter("Ada", "")
	if owner.playerID() != borrower.playerID() || owner.secret() == borrower.secret() {
		t.Fatalf("the owner is back as %v", owner.last["joined"])
	}
	w.restart()
	owner = w.enter("Ada", owner.secret())
	if late := w.enter("Ada", borrower.secret()); late.playerID() == owner.playerID() {
		t.Error("the old secret has thrown the owner out")
	}
}

func TestAnEndedSecretDoesNotFindANamesake(t *testing.T) {
	t.Parallel()
	w := newSavedWorld(t, "serve", "ledger")
	first, second := w.enter("Sam", ""), w.enter("Sam", "")
	first.goAway()
	second.goAway()
	w.enter("Sam", "")
	if back := w.enter("Sam", first.secret()); back.playerID() == second.playerID() {
		t.Error("the first Sam has the second's player")
	}
}

func TestARestartKeepsTheGameThatADesignerLoaded(t *testing.T) {
	t.Parallel()
	w := newSavedWorld(t, "play", "ledger")
	designer := w.visit(w.token)
	designer.ask("save")
	designer.ask("load")
	w.enter("Ada", "").goAway()
	designer.ask("start")
	w.stop(syscall.SIGTERM)
	if out, _ := w.runBeside("run", "--load", strings.Replace(w.file, "world.", "world-2.", 1), "--json"); !strings.Contains(out, `"Ada"`) {
		t.Errorf("the game that Ada played is lost:\n%s", out)
	}
}

func TestVisitorsDeleteNobody(t *testing.T) {
	t.Parallel()
	w := newSavedWorld(t, "serve", "ledger", "--max-away", "5")
	ada := w.enter("Ada", "")
	ada.goAway()
	for n := range 3 {
		w.enter(fmt.Sprint("visitor ", n), "").goAway()
	}
	bo := w.enter("Bo", "")
	w.enter("Cy", "")
	w.visit("").refused("full", "no room", "join", "name", "Ada", "resume", ada.secret())
	bo.goAway()
	w.visit("").refused("full", "5 players who are away", "join", "name", "Dee")
	if back := w.enter("anyone", ada.secret()); back.pawn()["id"] != ada.pawn()["id"] || back.pawn()["name"] != "Ada" {
		t.Errorf("Ada is back as %v", back.pawn())
	}
}

// The model is a list of people, each with the secret and the player that it last had.
func TestNoPlayerIsLostOrMixedUpOverRandomVisits(t *testing.T) {
	t.Parallel()
	const places = 2
	for seed := range uint64(3) {
		random := rand.New(rand.NewPCG(seed, 0))
		w := newSavedWorld(t, "serve", "ledger")
		var people []*visitor
		present := map[int]bool{}
		for range 40 {
			i := random.IntN(len(people) + 1)
			switch {
			case random.IntN(10) == 0:
				w.restart()
				clear(present)
			case present[i]:
				people[i].goAway()
				delete(present, i)
			case len(present) == places:
				w.visit("").refused("full", "no room", "join", "name", "nobody")
			case i == len(people):
				people = append(people, w.enter(fmt.Sprint("person ", i), ""))
				present[i] = true
			default:
				// It comes by its name, or by its secret under the name of someone else.
				name, secret := fmt.Sprint("person ", i), ""
				if random.IntN(2) == 0 {
					name, secret = "person 0", people[i].secret()
				}
				back := w.enter(name, secret)
				if back.playerID() != people[i].playerID() || back.pawn()["id"] != people[i].pawn()["id"] {
					t.Fatalf("seed %d: person %d left as %v, and is back as %v", seed, i, people[i].pawn(), back.pawn())
				}
				people[i], present[i] = back, true
			}
		}
		players := 0
		for _, e := range w.visit("").entities {
			if e["kind"] == "player" {
				players++
			}
		}
		if players != len(people) {
			t.Errorf("seed %d: %d people have %d players", seed, len(people), players)
		}
	}
}

// The sample holds two players called Sam, and knows no secrets.
func TestNamesakesOfVersion1AreToldApart(t *testing.T) {
	t.Parallel()
	file := t.TempDir() + "/world.lysave"
	sample, err := os.ReadFile("testdata/namesakes_version1.lysave")
	if err == nil {
		err = os.WriteFile(file, sample, 0o666)
	}
	if err != nil {
		t.Fatal(err)
	}
	w := hostSavedWorld(t, file, "serve", "ledger")
	for _, name := range []string{"Sam", "Sam (2)"} {
		if v := w.enter("Sam", ""); v.last["joined"]["resumed"] != true || v.pawn()["name"] != name {
			t.Errorf("%s is back as %v", name, v.pawn())
		}
	}
}

func TestComingAndGoingIsRecordedWithoutSecrets(t *testing.T) {
	t.Parallel()
	w := newSavedWorld(t, "play", "ledger")
	designer := w.visit(w.token)
	ada := w.enter("Ada", "")
	account := designer.eval("world:players()[1].account")
	ada.goAway()
	if away := designer.eval("world:players()[1].away"); away != "true" {
		t.Errorf("player.away is %s", away)
	}
	ada = w.enter("Ada", "")
	if now := designer.eval("world:players()[1].account"); now != account || now == "nil" {
		t.Errorf("the account was %s, and is %s", account, now)
	}
	ada.goAway()
	recording := w.download("/recording")
	if bytes.Contains(recording, []byte(ada.secret())) {
		t.Error("the recording holds a secret")
	}
	w.write("visit.lyrec", string(recording))
	if out, status := w.runBeside("replay", "visit.lyrec", "--to-spec", "features/ledger/visit_spec.lua"); status != 0 {
		t.Fatal(out)
	}
	spec, err := os.ReadFile(w.path("features/ledger/visit_spec.lua"))
	w.must(err)
	if out, status := w.runBeside("test"); status != 0 || strings.Count(string(spec), "world:set_away(ada, ") != 3 {
		t.Errorf("%s\n%s", spec, out)
	}
}

func TestAFinishedGameIsKeptWithThoseWhoCameLate(t *testing.T) {
	t.Parallel()
	file := t.TempDir() + "/world.lysave"
	p := &process{t: t, dir: t.TempDir()}
	if out, status := p.runBeside("run", "homestead", "--quiet", "--save", file); status != 0 {
		t.Fatal(out)
	}
	finished, err := os.ReadFile(file)
	p.must(err)
	w := hostSavedWorld(t, file, "serve")
	ada := w.enter("Ada", "")
	ada.await("the next game", func() bool { return ada.last["snapshot"]["reason"] == "start" })
	w.stop(syscall.SIGTERM)

	if kept, _ := os.ReadFile(strings.Replace(file, "world.", "world-2.", 1)); !bytes.Equal(kept, finished) {
		t.Error("the finished game is lost")
	}
	ending := strings.Replace(file, "world.", "world-3.", 1)
	if out, _ := p.runBeside("run", "--load", ending, "--json"); !strings.Contains(out, `"name":"Ada"`) {
		t.Errorf("the game that Ada came to is lost:\n%s", out)
	}
	if next, err := bindings.ReadSaveFile(file); err != nil || next.Seed() != 2 {
		t.Errorf("the file does not hold the next game: %v", err)
	}
}
