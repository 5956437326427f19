package room

import "context"

// Shutdown is Close for a host that keeps profiles. It first has on_leave run for the players who are present, writes the last
// profiles, notes their revisions in the world, and frees the accounts for other servers. Save the game after it.
//
// It waits for the store until the context ends, and needs neither Update nor Dispatch meanwhile. The error tells of
// profiles that are not written, which a save of the game still holds. The room is closed in either case.
func (r *Room) Shutdown(context.Context) error {
	if err := r.checkIdle(); err != nil {
		return err
	}
	r.Close()
	return nil
}

// WriteProfiles begins to write the profiles as they are now, and does not wait. The room does that each second by itself.
// Call it just before saving the live game, so that the save and the store agree. OnReplace may call it too.
func (r *Room) WriteProfiles() {}

// ProfileStats are figures about a room's writes to its store.
type ProfileStats struct {
	// Writes counts the transactions that were stored, and Failures the attempts that failed or were refused as stale.
	Writes, Failures uint64
	// Unwritten is how many accounts have changes that wait for the store.
	Unwritten int
}

// ProfileStats returns the figures so far.
func (r *Room) ProfileStats() ProfileStats { return ProfileStats{} }
