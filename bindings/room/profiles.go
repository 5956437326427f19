package room

import (
	"context"
	"iter"
	"time"

	"github.com/lyrebird/lyrebird/bindings/internal/ledger"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// keeping is how a game stands to the store.
type keeping struct {
	// usesStore is set once its players need accounts there. It stays set if the last feature with a profile is turned off.
	usesStore bool
	// readOnly marks a game that a designer has loaded or played on from the past. Its players may have done since what
	// it would undo, so it writes nothing, and nobody in it is caught up.
	readOnly bool
	// sawFinish is set once the profiles of its finish have been taken.
	sawFinish bool
}

// writeInterval is how often the profiles that have changed are written.
const writeInterval = time.Second

// WriteProfiles begins to write the profiles as they are now, and does not wait. The room does that each second by itself.
// Call it just before saving the live game, so that the save and the store agree. OnReplace may call it too.
func (r *Room) WriteProfiles() {
	if r.closed.Load() {
		return
	}
	r.ledger.WriteSoon()
	r.updateLedger()
}

// ProfileStats are figures about a room's writes to its store.
type ProfileStats struct {
	// Writes counts the transactions that were stored, and Failures the attempts that failed or were refused as stale.
	Writes, Failures uint64
	// Unwritten is how many accounts have changes that wait for the store.
	Unwritten int
}

// ProfileStats returns the figures so far.
func (r *Room) ProfileStats() ProfileStats {
	return ProfileStats{Writes: r.ledger.Writes, Failures: r.ledger.Failures, Unwritten: r.ledger.Unwritten()}
}

// writeSoon has the profiles written when the room has done what it is doing.
func (r *Room) writeSoon() {
	r.ledger.WriteSoon()
	r.accountsDue = true
}

// scheduleWrites asks for a write each second, and as the game finishes.
func (r *Room) scheduleWrites(now time.Time) {
	if r.live.game != nil && r.live.game.World().Finished() && !r.live.sawFinish {
		r.live.sawFinish = true
		r.writeSoon()
	}
	if !now.Before(r.writeDue) {
		r.writeDue = now.Add(writeInterval)
		r.writeSoon()
	}
}

// tendAccounts brings the ledger, the joins and the seats up to date with each other, if there is a reason to. It may carry
// out any request of a client, so it comes only after a piece of work, and never within one.
func (r *Room) tendAccounts() {
	for r.live.game != nil && !r.closed.Load() && (r.accountsDue || r.ledger.HasAnswer() || r.beginsToUseStore()) {
		r.accountsDue = false
		r.collectProfiles()
		r.ledger.Listen()
		r.tendClaims()
		r.advanceLogins()
		r.updateLedger()
	}
}

func (r *Room) needsStore(world *runtime.World) bool {
	return r.config.Auth != AuthName || world.HasProfiles()
}

func (r *Room) beginsToUseStore() bool {
	return r.live.game != nil && !r.live.usesStore && r.needsStore(r.live.game.World())
}

// collectProfiles gives the ledger what has changed in the live game.
func (r *Room) collectProfiles() {
	if r.beginsToUseStore() {
		r.beginUsingStore()
	}
	if !r.live.usesStore {
		return
	}
	changes := r.live.game.World().ChangedProfiles()
	if !r.live.readOnly {
		r.ledger.Change(changes)
	}
}

// beginUsingStore sees to the players that the live game has already: those of a save, or those who joined before a
// feature with a profile was turned on.
func (r *Room) beginUsingStore() {
	r.live.usesStore = true
	r.accountsDue = true
	world := r.live.game.World()
	if r.live.readOnly {
		if world.HasProfiles() {
			r.note("this game goes on from an earlier moment, so it writes no profiles; restart for one that does")
		}
		return
	}
	var copies []ledger.Copy
	for player, info := range accountHolders(world) {
		profile, _ := world.Profile(player) // it is a player, between two ticks
		copies = append(copies, ledger.Copy{ID: info.Account, Revision: info.Revision, Profile: profile})
	}
	r.ledger.Compare(copies)
}

// accountHolders goes through the players of a world that have accounts.
func accountHolders(world *runtime.World) iter.Seq2[def.Entity, runtime.Info] {
	return func(yield func(def.Entity, runtime.Info) bool) {
		for _, player := range world.Players() {
			info, _ := world.Info(player)
			if info.Guest && info.Account != "" && !yield(player, info) {
				return
			}
		}
	}
}

// updateLedger tells the ledger what has changed and which accounts are in use, lets it call the store, and notes in the
// world what it knows.
func (r *Room) updateLedger() {
	r.collectProfiles() // before the account of a player who has just left is forgotten
	r.ledger.Keep(r.accountUses())
	r.ledger.Advance()
	r.noteRevisions()
}

func (r *Room) accountUses() (uses ledger.Uses) {
	if !r.live.usesStore {
		return uses
	}
	if !r.live.readOnly {
		for _, info := range accountHolders(r.live.game.World()) {
			uses.InWorld = append(uses.InWorld, info.Account)
		}
	}
	for _, s := range r.seats {
		if s.needsClaim() && !r.closed.Load() {
			uses.Present = append(uses.Present, s.account)
		}
	}
	for _, l := range r.logins {
		if l.claiming != "" {
			uses.Joining = append(uses.Joining, l.claiming)
		}
	}
	return uses
}

// noteRevisions readies the live game for a save.
func (r *Room) noteRevisions() {
	if !r.live.usesStore {
		return
	}
	world := r.live.game.World()
	if r.live.readOnly {
		r.markUnwritable(world)
		return
	}
	for player, info := range accountHolders(world) {
		world.SetRevision(player, r.ledger.Revision(info.Account))
	}
}

// markUnwritable keeps the profiles of a replay or a read-only game from reaching the store by way of a save.
func (r *Room) markUnwritable(world *runtime.World) {
	if r.live.usesStore || world.HasProfiles() {
		for player := range accountHolders(world) {
			world.SetRevision(player, ledger.NoRevision)
		}
	}
}

// signOff ends the stays of the players who are present in the live game, and takes their last profiles.
func (r *Room) signOff(reason string) {
	if r.live.game == nil {
		return
	}
	r.collectProfiles()
	world := r.live.game.World()
	if world.HearsOfLeaving() {
		for _, player := range world.Players() {
			info, _ := world.Info(player)
			if !info.Away {
				world.Submit(runtime.Command{Kind: runtime.SignOff, Entity: player, Name: reason})
			}
		}
		world.Flush()
		r.reportEvents(world.Events())
	}
	r.writeSoon()
	r.updateLedger()
}

// fetchTime is how long a game that is about to start waits for the profiles of those who are seated.
const fetchTime = 2 * time.Second

// fetchProfiles gets the profiles that the next game needs for its seats, which is only if the last had no use for them.
func (r *Room) fetchProfiles(next *runtime.World) {
	if !r.needsStore(next) {
		return
	}
	var waiting []*ledger.Request
	for _, s := range r.seats {
		if s.needsClaim() && !r.ledger.Knows(s.account) {
			r.beginClaim(s)
			waiting = append(waiting, s.claim)
		}
	}
	ctx, cancel := context.WithTimeout(context.Background(), fetchTime)
	defer cancel()
	for _, claim := range waiting {
		for !claim.Done {
			r.ledger.Advance()
			if !r.ledger.Wait(ctx) {
				return
			}
		}
	}
}
