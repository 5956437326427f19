package store

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/lyrebird/lyrebird/bindings/account"
	"github.com/lyrebird/lyrebird/tests/testenv"
)

func serverOn(t *testing.T, url string) user {
	t.Helper()
	p, err := OpenPostgres(t.Context(), url)
	must(t, err)
	t.Cleanup(p.Close)
	return user{t, p}
}

func TestPostgres(t *testing.T) {
	t.Parallel()
	db := testenv.StartPostgres(t)
	// This one comes before the others, which it would disturb.
	t.Run("restart", func(t *testing.T) { aRestartIsSurvived(t, db, db.NewSchema(t)) })
	checkRules(t, func(t *testing.T) user { return serverOn(t, db.NewSchema(t)) })
	for name, test := range map[string]func(*testing.T, *testenv.Postgres, string){
		"sample":        theSampleOpens,
		"leases":        anAccountIsOnOneServer,
		"equal changes": anEqualChangeOfAnotherServerIsStale,
		"crowd":         serversStartAndWriteAtOnce,
		"other tables":  otherTablesAreRefused,
		"wrong URLs":    aWrongURLFailsAtOnce,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, db, db.NewSchema(t))
		})
	}
}

func theSampleOpens(t *testing.T, db *testenv.Postgres, url string) {
	db.SQL(t, url, string(readFile(t, "testdata/version-1.sql")))
	checkSample(serverOn(t, url))
}

func aRestartIsSurvived(t *testing.T, db *testenv.Postgres, url string) {
	u := serverOn(t, url)
	u.claim("ada", "s")
	u.write(change("ada", 0, "sword"))
	db.Stop(t)
	_, err := u.store.FindBySecret(t.Context(), "s")
	wantError(t, err, "cannot use the profile store postgres://game@127.0.0.1:")
	_, err = OpenPostgres(t.Context(), url)
	wantError(t, err, "that the database is running")
	db.Start(t)
	u.equal(u.renew(), "ada")
	u.equal(u.find("s"), "ada/s/1/sword")
}

func anAccountIsOnOneServer(t *testing.T, db *testenv.Postgres, url string) {
	a, b := serverOn(t, url), serverOn(t, url)
	pass := func(seconds int) {
		db.SQL(t, url, fmt.Sprintf("UPDATE lyrebird_accounts SET lease_until = lease_until - interval '%d s'", seconds))
	}
	for _, id := range []string{"ada", "ben", "cy", "di"} {
		a.claim(id, id)
	}
	b.release("ada")
	b.equal(b.claim("ada", "stolen"), "elsewhere")
	b.equal(b.write(change("ada", 0, "x"), change("new", 0, "x")), "ada")
	b.equal(b.read("ada", "new"), "ada/ada/0/")
	a.release("di")
	b.equal(b.claim("di", ""), "di/di/0/")

	pass(9)
	a.equal(a.renew(), "ada ben cy")
	pass(2)
	b.equal(b.claim("ada", ""), "elsewhere")

	pass(9)
	b.equal(b.claim("ada", ""), "ada/ada/0/")
	b.equal(b.write(change("ben", 0, "x")), "")
	a.equal(a.renew(), "cy")
	a.equal(a.write(change("ada", 0, "late"), change("ben", 0, "late"), change("cy", 0, "late")), "ada ben")
}

// Ada gives her sword to Ben on one server, which is cut off, and then to Cy on another.
func anEqualChangeOfAnotherServerIsStale(t *testing.T, _ *testenv.Postgres, url string) {
	a, b := serverOn(t, url), serverOn(t, url)
	a.write(change("ada", 0, "sword"))
	b.equal(b.write(change("ada", 1, "nothing"), change("cy", 0, "sword")), "")
	a.equal(a.write(change("ada", 1, "nothing"), change("ben", 0, "sword")), "ada")
	a.claim("ada", "")
	b.equal(b.write(change("ada", 1, "nothing"), change("cy", 0, "sword")), "")
}

func serversStartAndWriteAtOnce(t *testing.T, _ *testenv.Postgres, url string) {
	var servers sync.WaitGroup
	for seed := range uint64(4) {
		servers.Go(func() {
			p, err := OpenPostgres(t.Context(), url)
			if err != nil {
				t.Error(err)
				return
			}
			defer p.Close()
			p.lease = 0 // so that all of them contend for each row
			random := rand.New(rand.NewPCG(seed, 1))
			for round := range 15 {
				var ids []string
				var changes []account.Change
				for _, i := range random.Perm(40) {
					ids = append(ids, fmt.Sprint(round/3, "-", i))
					changes = append(changes, change(ids[len(ids)-1], uint64(round%3), "x"))
				}
				writeErr := p.Write(t.Context(), changes)
				if _, isStale := errors.AsType[*account.StaleError](writeErr); isStale {
					writeErr = nil
				}
				_, firstErr := p.Claim(t.Context(), ids[0], "")
				_, secondErr := p.Claim(t.Context(), ids[1], "")
				_, renewErr := p.Renew(t.Context())
				if err := errors.Join(writeErr, firstErr, secondErr, renewErr, p.Release(t.Context(), ids)); err != nil {
					t.Error(err)
					return
				}
			}
		})
	}
	servers.Wait()
}

func otherTablesAreRefused(t *testing.T, db *testenv.Postgres, _ string) {
	sample := string(readFile(t, "testdata/version-1.sql"))
	const other = "not as a runner makes them"
	const tables = "SELECT tablename, query_to_xml('TABLE ' || tablename, true, false, '') FROM pg_tables " +
		"WHERE schemaname = current_schema() ORDER BY 1"
	for script, says := range map[string]string{
		sample + "UPDATE lyrebird_format SET version = 2;":   "version 2, and this release reads up to 1",
		sample + "DELETE FROM lyrebird_format;":              other,
		sample + "DROP TABLE lyrebird_accounts;":             other,
		"CREATE TABLE lyrebird_accounts (name text);":        other,
		"CREATE TABLE lyrebird_format AS SELECT 'a' AS cut;": other,
	} {
		url := db.NewSchema(t)
		before := db.SQL(t, url, script+tables)
		_, err := OpenPostgres(t.Context(), url)
		wantError(t, err, says)
		user{T: t}.equal(db.SQL(t, url, tables), before)
	}
}

func aWrongURLFailsAtOnce(t *testing.T, _ *testenv.Postgres, url string) {
	for wrong, says := range map[string]string{
		strings.Replace(url, "@", "x@", 1):              "password authentication failed",
		strings.Replace(url, "/postgres?", "/typo?", 1): `database "typo" does not exist`,
	} {
		_, err := OpenPostgres(t.Context(), wrong)
		wantError(t, err, says)
		if strings.Contains(fmt.Sprint(err), testenv.PostgresPassword) {
			t.Errorf("%v has the password", err)
		}
	}
}

func TestADatabaseThatNeverAnswersIsGivenUpOn(t *testing.T) {
	t.Parallel()
	silent, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	// This ends a wait that has no limit, with another error.
	giveUp := time.AfterFunc(time.Minute, func() { _ = silent.Close() })
	defer giveUp.Reset(0)
	_, err = OpenPostgres(t.Context(), "postgres://game@"+silent.Addr().String()+"/game?connect_timeout=100")
	wantError(t, err, "does not answer in time")
}
