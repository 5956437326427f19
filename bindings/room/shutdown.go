package room

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/lyrebird/lyrebird/bindings/internal/protocol"
)

// shutdownRetry is the pause after a call to the store has failed. It is by the real clock, since the host's may have stopped.
const shutdownRetry = 200 * time.Millisecond

// Shutdown is Close for a host that keeps profiles. It first has on_leave run for the players who are present, writes the last
// profiles, notes their revisions in the world, and frees the accounts for other servers. Save the game after it.
//
// It waits for the store until the context ends, and needs neither Update nor Dispatch meanwhile. The error tells of
// profiles that are not written, which a save of the game still holds. The room is closed in either case.
func (r *Room) Shutdown(ctx context.Context) error {
	if err := r.checkIdle(); err != nil {
		return err
	}
	r.closed.Store(true)
	defer r.Close()
	for _, l := range slices.Clone(r.logins) {
		r.dropLogin(l)
		l.reply.client.refuse(l.reply.id, protocol.Fail(protocol.CodeUnavailable, "the server is stopping; try again later"))
	}
	for _, s := range r.seats {
		r.endClaim(s)
	}
	r.ledger.WindDown()
	r.signOff("stopped")

	for !r.ledger.IsSettled() && ctx.Err() == nil {
		answered := r.ledger.Wait(ctx)
		if !answered {
			r.pauseBeforeRetry(ctx)
		}
		r.updateLedger()
	}
	if count := r.ledger.Unwritten(); count > 0 {
		return fmt.Errorf("the store has not taken the last changes to profiles (accounts: %d); a save of the game still holds them", count)
	}
	return nil
}

func (r *Room) pauseBeforeRetry(ctx context.Context) {
	select {
	case <-time.After(shutdownRetry):
		r.ledger.Hurry()
	case <-ctx.Done():
	}
}
