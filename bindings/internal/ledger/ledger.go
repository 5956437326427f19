// Package ledger is what a room knows of the accounts in its store, and what it still has to tell the store.
//
// It knows no world and no client. The room tells it which accounts are in use, and how their profiles change. It asks
// in turn whether an account is ready to play, and whether the world's copy of a profile is behind the store's.
//
// The room's goroutine calls every method but Renew. The store is called on other goroutines, in one call at a time, so
// that a release never overtakes a claim, nor a claim a write. Only Renew runs beside those.
package ledger

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/lyrebird/lyrebird/bindings/account"
)

// Config connects a ledger to its room.
type Config struct {
	// Store may be nil. Accounts are then kept in memory, and each call is done as soon as it is made.
	Store account.Store
	Now   func() time.Time
	// Wake is called on another goroutine when the store has answered, to have the room call Listen.
	Wake func()
	// Warn tells the owner of trouble with the store, and Note of its end.
	Note, Warn func(format string, args ...any)
}

// Ledger follows the accounts that a room uses. Make one with [New].
type Ledger struct {
	config   Config
	store    account.Store
	inMemory bool
	// running ends with Close.
	running context.Context
	stop    context.CancelFunc

	entries map[string]*entry
	// requests wait for their turn, and asked are those of the call that is under way.
	requests, asked []*Request
	// batch is the write whose outcome is not known yet, or nil.
	batch []account.Change
	// writeDue is set when the pending changes are to be the next batch.
	writeDue bool
	// split is set while some unwritten change is not in the world, so that a save would lack it.
	split bool

	// answers brings what to make of the store's answer, while calling is set.
	answers chan func()
	calling bool
	// turn is the kind of call that comes first next time.
	turn int

	reading, writing, asking, releasing, renewing trouble

	startRenewing sync.Once
	renewals      chan renewal
	// claims counts those that have been made, to tell which of them a renewal can know of.
	claims atomic.Uint64

	// Writes counts the batches that were stored, and Failures the attempts that were not.
	Writes, Failures uint64
}

// callTime is how long the store gets for a call.
const callTime = 8 * time.Second

// New makes a ledger, which leaves the store alone until it is asked for something.
func New(config Config) *Ledger {
	l := &Ledger{
		config:    config,
		store:     config.Store,
		inMemory:  config.Store == nil,
		entries:   map[string]*entry{},
		answers:   make(chan func(), 1),
		renewals:  make(chan renewal, 1),
		reading:   trouble{job: "compare the game's profiles with the store"},
		writing:   trouble{job: "write profiles"},
		asking:    trouble{job: "get accounts from the store"},
		releasing: trouble{job: "free accounts for other servers"},
		renewing:  trouble{job: "renew this server's claims on accounts"},
	}
	if l.inMemory {
		l.store = account.NewMemory()
	}
	l.running, l.stop = context.WithCancel(context.Background())
	return l
}

// HasAnswer reports whether the store has answered a call that Listen has yet to take in.
func (l *Ledger) HasAnswer() bool { return len(l.answers) > 0 }

// Listen takes in what the store has answered. Give Change all that has changed first: if the answer is that an account is
// behind, every change until now may be half of a trade with it.
func (l *Ledger) Listen() {
	select {
	case answer := <-l.answers:
		l.takeAnswer(answer)
	default:
	}
	select {
	case r := <-l.renewals:
		l.takeRenewal(r)
	default:
	}
}

// Wait is Listen for a room that can stand still. It waits for the call that is under way, and reports whether that has ended.
func (l *Ledger) Wait(ctx context.Context) bool {
	if !l.calling {
		return false
	}
	select {
	case answer := <-l.answers:
		l.takeAnswer(answer)
		return true
	case <-ctx.Done():
		return false
	}
}

func (l *Ledger) takeAnswer(answer func()) {
	l.calling = false
	answer()
}

// Advance begins the next call that is due, unless one is under way. The kinds take turns, so a slow write holds up no
// join for long. Everything waits for the profiles of a save to be compared.
func (l *Ledger) Advance() {
	if l.calling {
		return
	}
	if l.hasUnchecked() {
		l.beginRead()
		return
	}
	kinds := [...]func(){l.beginWrite, l.beginRequests, l.beginRelease}
	for i := 0; i < len(kinds) && !l.calling; i++ {
		kinds[l.turn]()
		l.turn = (l.turn + 1) % len(kinds)
	}
}

// call has ask talk to the store, and later has the room's goroutine run the function that it returns.
func (l *Ledger) call(ask func(context.Context) (answer func())) {
	l.calling = true
	if l.inMemory {
		l.answers <- ask(l.running)
		return
	}
	go func() {
		ctx, cancel := context.WithTimeout(l.running, callTime)
		defer cancel()
		l.answers <- ask(ctx)
		l.config.Wake()
	}()
}

// WindDown has the last calls made at once, whatever has failed before.
func (l *Ledger) WindDown() {
	l.Hurry()
	l.releasing = trouble{job: l.releasing.job}
}

// IsSettled reports whether the store has every change, and no claim is left. Claims that it has failed to release are
// not waited for, since they lapse.
func (l *Ledger) IsSettled() bool {
	for _, e := range l.entries {
		if e.isUnwritten() || (e.toRelease && l.releasing.failures == 0) {
			return false
		}
	}
	return !l.calling
}

// Close gives up what is unwritten, and releases the claims that are left, without waiting for that.
func (l *Ledger) Close() {
	if l.running.Err() != nil {
		return
	}
	l.stop()
	var ids []string
	for id, e := range l.entries {
		if e.toRelease || e.wanted {
			ids = append(ids, id)
		}
	}
	for _, q := range l.asked {
		if q.isClaim {
			ids = append(ids, q.id)
		}
	}
	if len(ids) == 0 || l.inMemory {
		return
	}
	calling := l.calling
	go func() {
		if calling {
			<-l.answers
		}
		ctx, cancel := context.WithTimeout(context.Background(), callTime)
		defer cancel()
		_ = l.store.Release(ctx, ids) // if this fails, they lapse
	}()
}
