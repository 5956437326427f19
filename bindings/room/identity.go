package room

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/lyrebird/lyrebird/bindings/internal/protocol"
)

// maxName is in characters.
const maxName = 32

// identity is who a person is. The world keeps all of it but the secret, so it outlasts a restart.
type identity struct {
	// name is the one on show, which no other seat has.
	name    string
	account string
	// secret is empty for a player of a save, until its client shows it.
	secret, secretHash string
}

// namePrefix begins the account of a player who is known by name. The rest is the name on show, which no other player has.
const namePrefix = "name:"

func (who identity) withSecret(secret string) identity {
	who.secret = secret
	who.secretHash = hashSecret(secret)
	return who
}

// hashSecret needs no salt or stretching, since a secret is 130 random bits.
func hashSecret(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:])
}

// recognize returns who a client is from now on, with its seat if it has one.
func (r *Room) recognize(l *login) (*seat, identity, error) {
	if r.config.Auth == AuthJWT {
		return r.recognizeByCredential(l)
	}
	if s := r.seatOfSecret(l.secret); s != nil {
		return s, s.withSecret(l.secret), nil
	}
	// The store knows the secret. If the account's player is here with another, that has ended this one.
	s := r.seatOfAccount(l.account)
	switch {
	case s != nil && s.away:
		return s, s.withSecret(l.secret), nil
	case s == nil && l.account != "":
		return nil, r.newIdentity(r.nameFor(l), l.account, l.secret), nil
	case r.config.Auth == AuthName:
		s, who := r.recognizeByName(l)
		return s, who, nil
	case l.secret != "":
		const why = "no account has that secret; check that this is the right server, or join without resume for a new account"
		return nil, identity{}, protocol.Fail(protocol.CodeUnknownSecret, why)
	}
	return nil, r.newIdentity(l.name, l.newAccount, l.newSecret), nil
}

// recognizeByCredential goes by the account alone. The secret only decides whether it may end another connection.
func (r *Room) recognizeByCredential(l *login) (*seat, identity, error) {
	s := r.seatOfAccount(l.account)
	switch {
	case s == nil:
		return nil, r.newIdentity(l.name, l.account, l.newSecret), nil
	case s.secretHash == hashSecret(l.secret):
		return s, s.withSecret(l.secret), nil
	case s.client != nil:
		const why = "the account is playing on another connection; close that, or join with its resume secret to take over"
		return nil, identity{}, protocol.Fail(protocol.CodeInUse, why)
	}
	return s, s.withSecret(l.newSecret), nil
}

// recognizeByName finds only a player who is away, and gives it a new secret so that the old one cannot throw it out.
func (r *Room) recognizeByName(l *login) (*seat, identity) {
	s := r.findSeat(func(s *seat) bool { return s.away && s.name == l.name })
	// "Sam" may also find "Sam (2)", but not with a secret that has ended: that client's own player has been taken, and
	// the numbered one is somebody else's.
	if s == nil && l.secret == "" {
		s = r.findSeat(func(s *seat) bool { return s.away && isNumbered(s.name, l.name) })
	}
	if s != nil {
		return s, s.withSecret(l.newSecret)
	}
	who := identity{name: r.freeName(l.name)}
	who.account = namePrefix + who.name
	return nil, who.withSecret(l.newSecret)
}

// nameFor returns the name for a new player of an account that a secret has led to. The secret wins over the name in the join.
func (r *Room) nameFor(l *login) string {
	if name, ok := r.nameOfAccount(l.account); ok {
		return name
	}
	return l.name
}

// nameOfAccount returns the name that leads to an account, if one does.
func (r *Room) nameOfAccount(account string) (name string, ok bool) {
	name, ok = strings.CutPrefix(account, namePrefix)
	return name, ok && r.config.Auth == AuthName
}

func (r *Room) newIdentity(name, account, secret string) identity {
	return identity{name: r.freeName(name), account: account}.withSecret(secret)
}

func (r *Room) seatOfSecret(secret string) *seat {
	hash := hashSecret(secret)
	return r.findSeat(func(s *seat) bool { return s.secretHash == hash })
}

func (r *Room) seatOfAccount(account string) *seat {
	return r.findSeat(func(s *seat) bool { return s.account == account && account != "" })
}

func (r *Room) findSeat(wanted func(*seat) bool) *seat {
	if i := slices.IndexFunc(r.seats, wanted); i >= 0 {
		return r.seats[i]
	}
	return nil
}

// freeName returns a name, or if a seat has it, the first of "Sam (2)", "Sam (3)" and so on that none has.
func (r *Room) freeName(name string) string {
	taken := map[string]bool{}
	for _, s := range r.seats {
		taken[s.name] = true
		// A loaded game may have renamed a player. Its old name would give a newcomer the same account.
		if name, ok := r.nameOfAccount(s.account); ok {
			taken[name] = true
		}
	}
	free := name
	for n := 2; taken[free]; n++ {
		free = numbered(name, n)
	}
	return free
}

// numbered adds a number to a name, which it shortens as needed.
func numbered(name string, n int) string {
	suffix := fmt.Sprintf(" (%d)", n)
	return fmt.Sprintf("%.*s%s", maxName-len(suffix), name, suffix)
}

var numberAtEnd = regexp.MustCompile(`\((\d{1,9})\)$`)

// isNumbered reports whether a name on show is what freeName may have made of another.
func isNumbered(shown, asked string) bool {
	match := numberAtEnd.FindStringSubmatch(shown)
	if match == nil {
		return false
	}
	n, _ := strconv.Atoi(match[1]) // it is a few digits
	return shown == numbered(asked, n)
}
