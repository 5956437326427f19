package room

import (
	"math"
	"slices"
	"time"
)

const (
	// maxFrameRate bounds the frames in a second. A game that ticks faster plays several ticks in each.
	maxFrameRate = 60
	// maxLag is how far a game may fall behind the clock before it gives up the lost time.
	maxLag = 250 * time.Millisecond
	// maxCatchUp is how long one Update goes on playing frames that are late, so that a slow game still hears its clients.
	maxCatchUp          = time.Second / maxFrameRate
	maintenanceInterval = 250 * time.Millisecond
)

// Update carries out the clients' requests, plays the ticks that are due by the clock, and sends the clients what has
// changed. Call it from a frame loop or a ticker, or when [Room.Due] says, even while the game is paused. A game that is
// over a quarter of a second behind gives up that time, and does not race to catch up.
//
// It fails if the game that should follow a finished one cannot start, or if the room is closed.
func (r *Room) Update() error {
	if err := r.checkIdle(); err != nil {
		return err
	}
	r.busy = true
	defer func() { r.busy = false }()

	r.queue.runWaiting()
	now := r.config.Now()
	r.tendAccounts()
	r.playUntil(now)
	r.scheduleWrites(now)
	r.tendAccounts()
	if now.Before(r.maintenanceDue) || r.closed.Load() {
		return nil
	}
	r.maintenanceDue = now.Add(maintenanceInterval)
	if r.status.Paused {
		r.config.Game.Debugger.Idle(r.game)
	}
	r.expireSeats()
	r.sendHistory()
	r.sendWalkable()
	err := r.followFinishedGame()
	if len(r.logins) > 0 || r.ledger.IsRetrying() {
		r.accountsDue = true
	}
	r.tendAccounts()
	return err
}

// Due returns when Update next has something to do, apart from what is in the queue. That is at most a quarter of a second
// after the last Update. A request may bring it forward, so ask again after work that was given to Dispatch.
func (r *Room) Due() time.Time {
	if r.isRunning() && r.frameDue.Before(r.maintenanceDue) {
		return r.frameDue
	}
	return r.maintenanceDue
}

func (r *Room) isRunning() bool { return r.game != nil && !r.status.Paused && !r.closed.Load() }

// playUntil plays the frames that are due by a time, which is the present one.
func (r *Room) playUntil(now time.Time) {
	if now.Sub(r.frameDue) > maxLag {
		r.frameDue = now
	}
	for r.isRunning() && !r.frameDue.After(now) {
		r.playFrame()
		if r.config.Now().Sub(now) > maxCatchUp {
			return
		}
	}
}

func (r *Room) playFrame() {
	ticksPerSecond := float64(r.game.World().TickRate()) * r.status.Speed
	ticks := math.Ceil(ticksPerSecond / maxFrameRate)
	seconds := ticks / ticksPerSecond
	r.frameDue = r.frameDue.Add(time.Duration(seconds * float64(time.Second)))
	r.frameTime = r.playTime + seconds/2
	r.playTime += seconds
	r.playTicks(int(ticks))
}

// playTicks plays the game on show, and sends one frame for all the ticks.
func (r *Room) playTicks(ticks int) {
	if r.past != nil {
		r.playPast(ticks)
	} else {
		r.playLive(ticks)
	}
	r.publish(true)
}

func (r *Room) playLive(ticks int) {
	for _, s := range r.seats {
		if slices.ContainsFunc(s.waiting, isClick) {
			s.viewer.RenderAtOnce()
		}
		s.submit(r.game.World(), s.player)
		if s.client != nil {
			s.client.feed.Ack = s.client.feed.seq
		}
	}
	for range ticks {
		began := r.keyframes.stopwatch()
		r.game.World().Step()
		r.readEvents()
		took := r.keyframes.stopwatch().Sub(began)
		r.live.pacer.addTick(took)
		if r.config.OnTick != nil {
			r.config.OnTick(took)
		}
		if r.isPlayground() && r.live.pacer.isDue(r.game.World().TickRate()) {
			r.takeKeyframe(&r.live)
		}
	}
}
