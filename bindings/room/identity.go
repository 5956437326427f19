package room

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"regexp"
	"slices"
	"strconv"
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

func (r *Room) newIdentity(name string) identity {
	who := identity{name: r.freeName(name), account: rand.Text()}
	who.setSecret(rand.Text())
	return who
}

func (who *identity) setSecret(secret string) {
	who.secret = secret
	who.secretHash = hashSecret(secret)
}

// hashSecret needs no salt or stretching, since a secret is 130 random bits.
func hashSecret(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:])
}

// recognize returns the seat of a client that is back, and who it is from now on, or else nil. A secret wins over a
// name. A name finds only a player who is away, and gets a new secret so that the old one cannot throw it out.
func (r *Room) recognize(name, secret string) (*seat, identity) {
	hash := hashSecret(secret)
	if s := r.findSeat(func(s *seat) bool { return s.secretHash == hash }); s != nil {
		who := s.identity
		who.setSecret(secret)
		return s, who
	}
	s := r.findSeat(func(s *seat) bool { return s.away && s.name == name })
	// "Sam" may also find "Sam (2)", but not with a secret that has ended: that client's own player has been taken, and
	// the numbered one is somebody else's.
	if s == nil && secret == "" {
		s = r.findSeat(func(s *seat) bool { return s.away && isNumbered(s.name, name) })
	}
	if s == nil {
		return nil, identity{}
	}
	who := s.identity
	who.setSecret(rand.Text())
	return s, who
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
