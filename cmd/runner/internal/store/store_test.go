package store

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/lyrebird/lyrebird/bindings/account"
)

// user calls a store, and fails its test on an error.
type user struct {
	*testing.T
	store account.Store
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t testing.TB, err error, says string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), says) {
		t.Errorf("got %v, want an error with %q", err, says)
	}
}

func change(id string, revision uint64, profile string) account.Change {
	return account.Change{ID: id, Revision: revision, Profile: []byte(profile)}
}

func show(r account.Record) string {
	return fmt.Sprintf("%s/%s/%d/%s", r.ID, r.SecretHash, r.Revision, r.Profile)
}

func (u user) equal(got, want string) {
	u.Helper()
	if got != want {
		u.Errorf("got %.300q, want %.300q", got, want)
	}
}

func (u user) claim(id, secretHash string) string {
	u.Helper()
	record, err := u.store.Claim(u.Context(), id, secretHash)
	if errors.Is(err, account.ErrElsewhere) {
		return "elsewhere"
	}
	must(u, err)
	return show(record)
}

func (u user) find(secretHash string) string {
	u.Helper()
	record, err := u.store.FindBySecret(u.Context(), secretHash)
	if errors.Is(err, account.ErrUnknown) {
		return "unknown"
	}
	must(u, err)
	return show(record)
}

func (u user) read(ids ...string) string {
	u.Helper()
	records, err := u.store.Read(u.Context(), ids)
	must(u, err)
	var shown []string
	for _, record := range records {
		shown = append(shown, show(record))
	}
	slices.Sort(shown)
	return strings.Join(shown, " ")
}

// write returns the accounts that are stale.
func (u user) write(changes ...account.Change) string {
	u.Helper()
	err := u.store.Write(u.Context(), changes)
	if stale, ok := errors.AsType[*account.StaleError](err); ok {
		return strings.Join(stale.IDs, " ")
	}
	must(u, err)
	return ""
}

func (u user) renew() string {
	u.Helper()
	held, err := u.store.Renew(u.Context())
	must(u, err)
	slices.Sort(held)
	return strings.Join(held, " ")
}

func (u user) release(ids ...string) {
	u.Helper()
	must(u, u.store.Release(u.Context(), ids))
}

// rules are what both stores must do.
var rules = map[string]func(u user){
	"an empty store knows nobody": func(u user) {
		u.equal(u.read("ada")+u.read()+u.renew()+u.write(), "")
		u.equal(u.find("s"), "unknown")
		u.release("ada")
	},
	"a new secret ends the old": func(u user) {
		u.equal(u.claim("ada", ""), "ada//0/")
		u.equal(u.claim("ben", ""), "ben//0/")
		u.equal(u.find(""), "unknown")
		u.equal(u.claim("ada", "s1"), "ada/s1/0/")
		u.equal(u.write(change("ada", 0, "sword")), "")
		u.equal(u.claim("ada", ""), "ada/s1/1/sword")
		u.equal(u.find("s1"), "ada/s1/1/sword")
		for range 2 {
			u.equal(u.claim("ada", "s2"), "ada/s2/1/sword")
		}
		u.equal(u.find("s1"), "unknown")
		u.equal(u.find("s2"), "ada/s2/1/sword")
	},
	"only a claim holds an account": func(u user) {
		u.claim("ada", "")
		u.claim("ben", "")
		u.write(change("cy", 0, "x"))
		u.read("cy")
		u.equal(u.renew(), "ada ben")
		u.release("ada", "cy", "nobody")
		u.equal(u.renew(), "ben")
	},
	"a write is whole or not at all": func(u user) {
		u.equal(u.write(change("ada", 0, "sword"), change("ben", 0, "")), "")
		u.equal(u.write(change("ada", 1, ""), change("ben", 0, "sword"), change("cy", 0, "x"), change("di", 4, "x")), "ben di")
		u.equal(u.read("ada", "ben", "cy", "di", "ada"), "ada//1/sword ben//1/")
		u.equal(u.write(account.Change{ID: "ada", Revision: 1}, change("ben", 1, "sword")), "")
		u.equal(u.read("ada", "ben"), "ada//2/ ben//2/sword")
	},
	"a write can be repeated": func(u user) {
		for range 2 {
			u.equal(u.write(change("ada", 0, "a"), change("ben", 0, "b")), "")
		}
		u.equal(u.write(change("ada", 0, "a"), change("cy", 0, "c")), "")
		u.equal(u.read("ada", "ben", "cy"), "ada//1/a ben//1/b cy//1/c")
		u.equal(u.write(change("ada", 1, "a")), "")
		u.equal(u.write(change("ada", 0, "a")), "ada")
	},
	"any bytes are kept": func(u user) {
		id, profile := "'; \x00\xff é\\x", strings.Repeat("\x00\xfe", 1<<19)
		u.claim(id, "\x00\xff")
		u.write(change(id, 0, profile))
		u.equal(u.find("\x00\xff"), id+"/\x00\xff/1/"+profile)
	},
	"of writes at once, one wins": func(u user) {
		errs := make([]error, 8)
		var writers sync.WaitGroup
		for i := range errs {
			writers.Go(func() {
				errs[i] = u.store.Write(u.Context(), []account.Change{change("ada", 0, fmt.Sprint(i)), change("ben", 0, fmt.Sprint(i))})
			})
		}
		writers.Wait()
		winner := slices.Index(errs, nil)
		u.equal(u.read("ada", "ben"), fmt.Sprintf("ada//1/%d ben//1/%[1]d", winner))
		for _, err := range slices.Delete(errs, winner, winner+1) {
			wantError(u, err, "has changed")
		}
	},
}

func checkRules(t *testing.T, open func(*testing.T) user) {
	for name, rule := range rules {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			rule(open(t))
		})
	}
}

func TestAFileKeepsTheRules(t *testing.T) {
	t.Parallel()
	checkRules(t, func(t *testing.T) user { return user{t, fileAt(t, filepath.Join(t.TempDir(), "profiles.db"))} })
}

// checkSample reads all that the samples of version 1 hold, and goes on from it.
func checkSample(u user) {
	u.Helper()
	u.equal(u.read("ada", "ben", "zoë"), "ada/hash-2/2/shield\x00\xff ben//1/sword zoë/hash-3/0/")
	u.equal(u.find("hash-1"), "unknown")
	u.equal(u.find("hash-3"), "zoë/hash-3/0/")
	u.equal(u.claim("ben", ""), "ben//1/sword")
	u.equal(u.write(change("ada", 2, "bow"), change("new", 0, "x")), "")
	u.equal(u.find("hash-2"), "ada/hash-2/3/bow")
}

func TestAWrongPlaceIsRefusedWithoutItsPassword(t *testing.T) {
	for place, says := range map[string]string{
		"postgres://u:sec@ret@127.0.0.1/db":             "%40",
		"postgres://u:12/secret@127.0.0.1/db":           "%2F",
		"postgres://u:secret%zz@127.0.0.1/db":           "%25",
		"postgresql://u:secret@127.0.0.1:port/db":       "cannot be read",
		"postgres://u:secret@127.0.0.1/db?sslmode=what": "options",
		"postgres:/u:secret@127.0.0.1/db":               "a URL such as",
		"Postgres://u:secret@127.0.0.1/db":              "a URL such as",
		"mysql://u:secret@127.0.0.1/db":                 "a URL such as",
		"host=127.0.0.1 password=secret":                "a URL such as",
	} {
		err := CheckPlace(place)
		wantError(t, err, says)
		if strings.Contains(fmt.Sprint(err), "ret") {
			t.Errorf("%v has the password", err)
		}
	}
	for _, place := range []string{"profiles.db", `C:\game\postgres.db`, "postgresql://u:a%40b@127.0.0.1/db?sslmode=disable"} {
		must(t, CheckPlace(place))
	}
}
