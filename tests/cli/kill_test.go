package cli_test

import (
	"flag"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/lyrebird/lyrebird/tests/testenv"
)

var (
	killSeed = flag.Uint64("kill-seed", 1, "the seed of the moments at which servers are killed")
	kills    = flag.Int("kills", 2, "how often each server is killed")
)

var lastingWorld = []string{"--save", "world.lysave", "--load", "world.lysave"}

// place is a store for one test, and ages its leases by some seconds, which the test then need not wait.
type place struct {
	flags []string
	age   func(seconds int)
}

func inFile() place { return place{age: func(int) {}} }

func inPostgres(t *testing.T, db *testenv.Postgres) place {
	url := db.NewSchema(t)
	return place{flags: []string{"--profile-store", url}, age: func(seconds int) {
		db.SQL(t, url, "UPDATE lyrebird_accounts SET lease_until = lease_until - interval '"+strconv.Itoa(seconds)+" s'")
	}}
}

func (p place) with(flags ...string) []string {
	return slices.Concat(flags, p.flags)
}

func TestProfilesOutlastKillsAndOutages(t *testing.T) {
	t.Parallel()
	tests := map[string]func(*testing.T){
		"file/full":   aFullFile,
		"file/backup": aBackupIsRestored,
		"postgres":    onPostgres,
		"outage":      aDatabaseGoesDown,
	}
	for name, test := range onEitherStore() {
		tests["file/"+name] = func(t *testing.T) { test(t, inFile()) }
	}
	together(t, tests)
}

func onPostgres(t *testing.T) {
	db := testenv.StartPostgres(t)
	tests := map[string]func(*testing.T){
		"two servers": func(t *testing.T) { twoServers(t, inPostgres(t, db)) },
		"frozen":      func(t *testing.T) { aFrozenServerWakes(t, inPostgres(t, db)) },
	}
	for name, test := range onEitherStore() {
		tests[name] = func(t *testing.T) { test(t, inPostgres(t, db)) }
	}
	together(t, tests)
}

func onEitherStore() map[string]func(*testing.T, place) {
	return map[string]func(*testing.T, place){
		"hunt":    aHeroOutlastsARestartAndAKill,
		"no save": func(t *testing.T, p place) { killWhileTrading(t, p, 1) },
		// The save is then far behind the store.
		"old save": func(t *testing.T, p place) { killWhileTrading(t, p, 2, append(lastingWorld, "--autosave", "0")...) },
		// The save is then a little behind the store, or a little ahead.
		"autosave": func(t *testing.T, p place) { killWhileTrading(t, p, 3, append(lastingWorld, "--autosave", "150ms")...) },
	}
}

// killWhileTrading stops a server once, and then kills it in the middle of trades, each time up to a second after a write.
func killWhileTrading(t *testing.T, p place, stream uint64, flags ...string) {
	random := rand.New(rand.NewPCG(*killSeed, stream))
	dir := t.TempDir()
	tr := newTraders()
	tr.enter(hostMarket(t, dir, p.with(flags...)...))
	tr.tradeAndRest()
	tr.stop(syscall.SIGTERM)
	tr.logs("Ada leaves: stopped")

	for range *kills {
		tr.enter(hostMarket(t, dir, p.with(flags...)...))
		tr.tradeUntilAcknowledged()
		tr.ticks(random.IntN(30))
		tr.kill()
		p.age(10)
	}
	tr.enter(hostMarket(t, dir, p.with(flags...)...))
}

// twoServers has the traders move to another server when theirs is killed, and come back to its save later.
func twoServers(t *testing.T, p place) {
	dir := t.TempDir()
	flags := p.with(append(lastingWorld, "--autosave", "150ms")...)
	first, second := hostMarket(t, dir, flags...), hostMarket(t, t.TempDir(), p.flags...)
	tr := newTraders()
	tr.enter(first)
	tr.tradeUntilAcknowledged()
	second.visit("").refused("elsewhere", "another server", "join", "name", "Ada", "resume", tr.secrets["Ada"])
	first.kill()
	p.age(6) // and the rest of the lease lapses by itself

	tr.enter(second)
	tr.tradeAndRest()
	first = hostMarket(t, dir, flags...)
	first.visit("").refused("elsewhere", "another server", "join", "name", "Ben", "resume", tr.secrets["Ben"])
	second.stop(syscall.SIGTERM)
	tr.enter(first)
}

// aFrozenServerWakes with trades that it has yet to write, after its players have traded on another.
func aFrozenServerWakes(t *testing.T, p place) {
	first, second := hostMarket(t, t.TempDir(), p.flags...), hostMarket(t, t.TempDir(), p.flags...)
	signal := func(name string) {
		first.must(exec.Command("sh", "-c", "kill -"+name+" "+strconv.Itoa(first.command.Process.Pid)).Run())
	}
	tr := newTraders()
	tr.enter(first)
	tr.tradeUntilAcknowledged()
	tr.trade()
	signal("STOP")
	p.age(10)

	tr.enter(second)
	tr.tradeAndRest()
	second.stop(syscall.SIGTERM)
	signal("CONT")
	// It finds out by a write that is refused, or first by its claims, which it then takes again or cannot.
	first.eventually("the news", func() bool {
		hasCaughtUp := strings.Contains(first.stderr.String(), "was behind")
		return first.scrape()["profile_write_failures_total"] > 0 || hasCaughtUp || first.scrape()["players"] == 0
	})
	first.stop(syscall.SIGTERM)
	tr.enter(hostMarket(t, t.TempDir(), p.flags...))
}

// outlastFailure breaks a store under a game, and mends it. The trades of that time must then be stored.
func (tr *traders) outlastFailure(breakStore, mendStore func()) {
	tr.t.Helper()
	breakStore()
	tr.tradeAndRest()
	tr.await("a second attempt", func() bool { return tr.scrape()["profile_write_failures_total"] >= 2 })
	tr.logs("cannot write profiles")
	tr.visit("").refused("unavailable", "try again", "join", "name", "Di")

	mendStore()
	tr.await("the last write", func() bool { return tr.scrape()["profiles_unwritten"] == 0 })
	tr.kill()
}

func aDatabaseGoesDown(t *testing.T) {
	db := testenv.StartPostgres(t)
	p := inPostgres(t, db)
	dir := t.TempDir()
	tr := newTraders()
	tr.enter(hostMarket(t, t.TempDir(), p.flags...))
	tr.outlastFailure(func() { db.Stop(t) }, func() { db.Start(t) })
	p.age(10)
	tr.enter(hostMarket(t, dir, p.with(lastingWorld...)...))

	// A server that stops while its store is down says so, and its save then brings the last trades to the store.
	db.Stop(t)
	tr.tradeAndRest()
	tr.must(tr.command.Process.Signal(syscall.SIGTERM))
	launch(t, nil, p.with("serve", "--addr", "0")...).fails("check the URL and the password")
	tr.fails("the store has not taken the last changes")
	if strings.Contains(tr.stderr.String(), testenv.PostgresPassword) {
		t.Error("the log has the password")
	}
	db.Start(t)
	p.age(10)
	tr.enter(hostMarket(t, dir, p.with(lastingWorld...)...))
}

// aFullFile has the system refuse the server's writes to any file, as a full disk or a quota does.
func aFullFile(t *testing.T) {
	_, err := exec.LookPath("prlimit")
	testenv.Need(t, err == nil, "prlimit")
	dir := t.TempDir()
	tr := newTraders()
	tr.enter(hostMarket(t, dir))
	limitFiles := func(size string) {
		tr.must(exec.Command("prlimit", "--pid", strconv.Itoa(tr.command.Process.Pid), "--fsize="+size+":").Run())
	}
	tr.outlastFailure(func() { limitFiles("0") }, func() { limitFiles("unlimited") })
	tr.enter(hostMarket(t, dir))
}

func aBackupIsRestored(t *testing.T) {
	dir := t.TempDir()
	tr := newTraders()
	tr.enter(hostMarket(t, dir, "--profile-backup", "backup.db"))
	tr.tradeAndRest()
	tr.stop(syscall.SIGTERM)

	tr.must(os.Remove(tr.path("profiles.db")))
	launchIn(t, dir, nil, "serve", "--addr", "0", "--profile-backup", "backup.db").fails("copy it there to restore it")
	tr.rename("backup.db", "profiles.db")
	tr.enter(hostMarket(t, dir, "--profile-backup", "backup.db"))
}
