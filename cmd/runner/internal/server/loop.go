package server

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/bindings/room"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/compare"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
)

// loop drives a room in real time, on the one goroutine that owns the room, the log and the saver. Other goroutines use
// only its channels, its health, and those methods of the room that allow it.
type loop struct {
	config *Config
	room   *room.Room
	// work brings what the room dispatches, such as the clients' requests. Nothing takes it once stopped is closed.
	work    chan func()
	stopped chan struct{}
	// handoffs brings the work of the goroutines that write files and answer HTTP.
	handoffs chan func()
	mail     mailbag
	health   health
	problems problems
	// held is the work that came while a debugger had stopped the game. StopHolding ends such a stop, and returns all of it.
	held        []func()
	stopHolding func() []func()

	saver    saver
	spool    spool
	profiles *profileStore
	// meter is nil without metrics.
	meter *meter
	// Once the server is stopping, a file that cannot be written is its failure.
	stopping bool
	failure  error
}

// problems carries the warnings of other goroutines to the loop's, which owns the log.
type problems chan error

// add never waits.
func (p problems) add(err error) {
	select {
	case p <- err:
	default: // the log has enough of them
	}
}

const (
	maxQueuedWork = 4096
	// workTime is the most time that queued work gets once a frame is due.
	workTime = 2 * time.Millisecond
	// lastWritesTime is how long a server that stops waits for the disk.
	lastWritesTime = time.Minute
)

// openLoop checks the files, and opens the room.
func openLoop(config *Config, profiles *profileStore, meter *meter, problems problems) (*loop, error) {
	l := &loop{
		config:   config,
		work:     make(chan func(), maxQueuedWork),
		stopped:  make(chan struct{}),
		handoffs: make(chan func()),
		problems: problems,
		profiles: profiles,
		meter:    meter,
	}
	l.saver.loop = l
	config.Game.Debugger.OnPause(l.holdForDebugger)
	l.spool.report = l.reportRecording
	if err := checkRecordPath(config.Record); err != nil {
		return nil, err
	}
	game := config.Game
	var err error
	game.Save, err = l.saver.open()
	if err != nil {
		return nil, err
	}
	l.room, err = room.New(l.roomConfig(game))
	if err != nil {
		return nil, err
	}
	if err := profiles.checkFor(l.room.LiveGame()); err != nil {
		l.room.Close()
		return nil, err
	}
	l.health.read(l.room)
	if meter != nil {
		meter.sample(l.room)
	}
	return l, nil
}

// roomConfig wires a room to the loop, the files and the log.
func (l *loop) roomConfig(first bindings.GameConfig) room.Config {
	config := l.config
	wired := room.Config{
		Catalog:       config.Catalog,
		Game:          first,
		DrawSeed:      config.DrawSeed,
		Dispatch:      l.dispatch,
		KeepPlayers:   config.Save != "",
		MaxAway:       config.MaxAway,
		Record:        l.record,
		Auth:          config.Auth,
		Verify:        config.Verify,
		Store:         l.profiles.store,
		DesignerToken: config.Token,
		Replay:        bindings.ReplayConfig{Limits: config.Limits, MaxEntities: config.MaxEntities},
		Compare:       compareAsJSON,
		OnReplace:     l.replace,
		OnEvents:      l.logEvents,
		OnFaults:      func(faults def.Faults) { config.Log.Faults(faults...) },
		OnNote:        func(text string) { config.Log.Info("%s", text) },
		OnWarning:     func(text string) { config.Log.Warn(errors.New(text)) },
	}
	if l.meter != nil {
		wired.OnTick = l.meter.addTick
	}
	return wired
}

// replace comes before a game becomes the live one.
func (l *loop) replace(change room.Replacement) {
	if change.Old != nil {
		l.room.WriteProfiles() // since the saver may keep the old game
	}
	l.saver.replace(change)
	l.profiles.warnIfUnkept(change.New)
	isFirstAndNew := change.Old == nil && change.Save == nil
	if isFirstAndNew && l.config.HasDefaultSeed && change.New.World().HasSecrets() {
		l.config.Log.Warn(errors.New("this game has secrets, and anyone can foresee its rolls from the default seed; give --seed random"))
	}
	if l.meter != nil {
		l.meter.follow(change.New)
	}
}

// dispatch waits while the queue is full, which holds back the connection that has more to say.
func (l *loop) dispatch(work func()) {
	select {
	case l.work <- work:
	case <-l.stopped:
	}
}

// run plays until the context ends.
func (l *loop) run(ctx context.Context) error {
	stopWatching := l.watch()
	defer stopWatching()
	defer close(l.stopped) // before that, since the watcher may be waiting in dispatch
	var autosaves, samples <-chan time.Time
	if l.config.Save != "" {
		autosaves = time.Tick(l.config.Autosave) // which is nil for zero
	}
	if l.meter != nil {
		samples = time.Tick(sampleInterval)
	}
	due := time.NewTimer(0)
	for {
		l.doHeldWork()
		l.health.read(l.room)
		due.Reset(time.Until(l.room.Due()))
		select {
		case <-ctx.Done():
			return nil
		case work := <-l.work:
			work()
		case do := <-l.handoffs:
			do()
		case <-autosaves:
			l.room.WriteProfiles()
			l.saver.autosave()
		case <-samples:
			l.meter.sample(l.room)
		case err := <-l.problems:
			l.config.Log.Warn(err)
		case <-due.C:
			l.doQueuedWork()
			if err := l.update(); err != nil {
				return err
			}
		}
	}
}

// update has the room do what is due. A debugger may stop the game in the middle of that, and clients must hear of it then.
func (l *loop) update() error {
	if l.config.Game.Debugger == nil {
		l.mail.hold()
		defer l.mail.release()
	}
	return l.room.Update()
}

// doQueuedWork lets a game that is always late still hear its clients, and does not let them make it late.
func (l *loop) doQueuedWork() {
	began := time.Now()
	for len(l.work) > 0 && time.Since(began) < workTime {
		work := <-l.work
		work()
		l.doHeldWork()
	}
}

// watch has a playground's room reload after each edit of its features.
func (l *loop) watch() (stop func()) {
	if !l.config.isPlayground() {
		return func() {}
	}
	return l.config.Catalog.Watch(l.room.Reload, l.problems.add)
}

// close writes the last profiles, completes the recording, and then saves the game, with the revisions that the store has given.
func (l *loop) close() error {
	l.stopping = true
	storing, giveUp := context.WithTimeout(context.Background(), lastProfilesTime)
	defer giveUp()
	err := l.room.Shutdown(storing)
	if err != nil && l.config.Save == "" {
		err = fmt.Errorf("%w, but there is no --save, so they are lost", err)
	}
	l.fail(err)

	ctx, cancel := context.WithTimeout(context.Background(), lastWritesTime)
	defer cancel()

	if l.config.Save != "" {
		l.saver.save()
		l.waitWhile(ctx, &l.saver.writing)
	}
	spooling := true
	go func() {
		l.spool.writer.Wait()
		l.handOff(ctx, func() { spooling = false })
	}()
	l.waitWhile(ctx, &spooling)
	return l.failure
}

// waitWhile runs handoffs until one of them clears a flag. If the context ends first, that is a failure.
func (l *loop) waitWhile(ctx context.Context, busy *bool) {
	for *busy && ctx.Err() == nil {
		select {
		case do := <-l.handoffs:
			do()
		case <-ctx.Done():
			l.fail(errors.New("gave up waiting for the disk: the recording or the save lacks the end of the game"))
		}
	}
}

func (l *loop) fail(err error) { l.failure = errors.Join(l.failure, err) }

// handOff has the loop's goroutine run a function, and reports whether it will.
func (l *loop) handOff(ctx context.Context, do func()) bool {
	select {
	case l.handoffs <- do:
		return true
	case <-ctx.Done():
		return false
	}
}

func (l *loop) logEvents(events []event.Event) {
	log := l.config.Log
	for i := range events {
		e := &events[i]
		switch e.Kind {
		case event.Fault:
			log.Faults(e.Detail.(*def.Fault))
		case event.Log:
			log.Script(e)
		case event.Reload:
			log.Info("%s: %s (%.0f ms)", e.Name, e.Text, 1000*e.Value)
		}
	}
}

func compareAsJSON(ctx context.Context, recording *bindings.Recording, config bindings.ReplayConfig) ([]byte, error) {
	result, err := compare.Run(ctx, recording, config)
	if err != nil {
		return nil, err
	}
	return json.Marshal(result)
}
