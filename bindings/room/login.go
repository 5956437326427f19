package room

import (
	"crypto/rand"
	"errors"
	"slices"
	"time"

	"github.com/lyrebird/lyrebird/bindings/account"
	"github.com/lyrebird/lyrebird/bindings/internal/ledger"
	"github.com/lyrebird/lyrebird/bindings/internal/protocol"
)

// login is a join that has not been answered yet. After each answer of the store it is decided afresh, since the seats and
// even the game may have changed meanwhile.
type login struct {
	reply        pendingReply[protocol.NoResult]
	name, secret string
	// account is what its credential proves, or what the store has for its secret.
	account string
	// newSecret and newAccount are drawn once, so that each decision comes to the same.
	newSecret, newAccount string

	// request is what it waits for, or nil. Searched is set once the store has been asked for its secret.
	request  *ledger.Request
	searched bool
	// claiming is the account that it has asked for.
	claiming string
	deadline time.Time
	// later carries out the requests that its client has made since.
	later []func()
}

const (
	// loginTime is how long a join waits for the store.
	loginTime = 8 * time.Second
	// maxLaterRequests bounds those that wait behind a join.
	maxLaterRequests = 1024
)

var errWaiting = errors.New("the join waits for the store")

func (r *Room) newLogin(reply pendingReply[protocol.NoResult], name, secret string) *login {
	return &login{
		reply:      reply,
		name:       name,
		secret:     secret,
		newSecret:  rand.Text(),
		newAccount: rand.Text(),
		deadline:   r.config.Now().Add(loginTime),
	}
}

// holdBack keeps a request until the join before it has been answered.
func (l *login) holdBack(id protocol.RequestID, handle func()) {
	if len(l.later) >= maxLaterRequests {
		l.reply.client.answer(id, nil, errors.New("too many messages wait behind your join; wait for its answer"))
		return
	}
	l.later = append(l.later, handle)
}

// advanceLogins answers the joins that can be, in the order in which they came.
func (r *Room) advanceLogins() {
	for _, l := range slices.Clone(r.logins) {
		if l.reply.client.gone {
			r.dropLogin(l)
			continue
		}
		err := r.tryLogin(l)
		if errors.Is(err, errWaiting) {
			if r.config.Now().Before(l.deadline) {
				continue
			}
			r.warn("%s is refused, since the store has not answered in %v", l.name, loginTime)
			err = failureFor(protocol.LeftUnavailable)
		}
		r.dropLogin(l)
		l.reply.client.answer(l.reply.id, protocol.NoResult{}, err)
		for _, handle := range l.later {
			handle()
		}
	}
}

func (r *Room) dropLogin(l *login) {
	r.ledger.Withdraw(l.request)
	r.logins = slices.DeleteFunc(r.logins, func(other *login) bool { return other == l })
	l.reply.client.login = nil
}

// tryLogin seats the client, refuses it, or returns errWaiting.
func (r *Room) tryLogin(l *login) error {
	if err := l.takeAnswer(); err != nil {
		return err
	}
	r.collectProfiles() // which finds out whether this game uses the store
	if r.mustSearch(l) {
		l.searched = true
		l.request = r.ledger.Find(hashSecret(l.secret))
		return errWaiting
	}
	s, who, err := r.recognize(l)
	if err != nil {
		return err
	}
	if err := r.checkRoomFor(s, who); err != nil {
		return err
	}
	// A player who is present has its account, so its client can come back while the store is down.
	needsClaim := r.live.usesStore && (s == nil || s.away) && who.account != ""
	if needsClaim && !r.ledger.Has(who.account, r.storedHash(who)) {
		r.claimFor(l, who)
		return errWaiting
	}
	return r.admit(l.reply.client, s, who)
}

// takeAnswer returns nil if the login can go on.
func (l *login) takeAnswer() error {
	q := l.request
	if q == nil {
		return nil
	}
	if !q.Done {
		return errWaiting
	}
	l.request = nil
	switch {
	case errors.Is(q.Err, account.ErrUnknown):
	case errors.Is(q.Err, account.ErrElsewhere):
		return failureFor(protocol.LeftElsewhere)
	case q.Err != nil:
		return failureFor(protocol.LeftUnavailable)
	case l.claiming == "":
		l.account = q.Account
	}
	return nil
}

// mustSearch reports whether only the store can tell whose a login's secret is.
func (r *Room) mustSearch(l *login) bool {
	asksStore := r.live.usesStore && r.config.Auth != AuthJWT && !l.searched
	return asksStore && l.secret != "" && r.seatOfSecret(l.secret) == nil
}

// claimFor asks for a login's account, unless another is after the same. That one then goes first.
func (r *Room) claimFor(l *login, who identity) {
	l.claiming = ""
	if !slices.ContainsFunc(r.logins, func(other *login) bool { return other.claiming == who.account }) {
		l.claiming = who.account
		l.request = r.ledger.Claim(who.account, r.storedHash(who))
	}
}
