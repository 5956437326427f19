package main

import (
	"bytes"
	"fmt"
	"slices"
	"time"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/bindings/room"
	"github.com/lyrebird/lyrebird/runtime/def"
)

const ticksInAnHour = 3600 * tickRate

func seekRows() []row {
	return []row{{
		key: "seek",
		workload: "An hour of the arena in a playground: playing it, relative to the slowest of 400 seeks; " +
			"the heap of its keyframes; and play, relative to play without them",
		peer:    none,
		target:  "200; 256 MB; 1.1",
		measure: measureSeek,
	}}
}

// playground is a room of the arena, whose designer plays and turns in every tick. Its clock moves only with the ticks.
type playground struct {
	*room.Room
	designer *room.Client
	clock    time.Time
	work     chan func()
	// reply is the last that the designer got.
	reply []byte
}

func openPlayground() *playground {
	p := &playground{clock: time.Unix(1, 0), work: make(chan func(), 16)}
	p.Room = must(room.New(room.Config{
		Catalog:       openMods(),
		Game:          bindings.GameConfig{Experience: "arena", Seed: 1},
		DesignerToken: "bench",
		Now:           func() time.Time { return p.clock },
		Dispatch:      func(work func()) { p.work <- work },
	}))
	p.designer = p.Connect(func(message []byte, _ string) {
		if bytes.HasPrefix(message, []byte(`{"type":"error"`)) {
			expect(false, "%s", message)
		}
		if bytes.HasPrefix(message, []byte(`{"type":"reply"`)) {
			p.reply = message
		}
	})
	p.say(`{"type":"hello","version":1,"token":"bench"}`)
	p.say(`{"type":"join","name":"Ada"}`)
	return p
}

// say has the room carry out a request.
func (p *playground) say(message string) {
	check(p.designer.Receive([]byte(message)))
	(<-p.work)()
}

func (p *playground) play(ticks int) {
	w := p.LiveGame().World()
	for end := w.Tick() + int64(ticks); w.Tick() < end; {
		p.say(fmt.Sprintf(`{"type":"aim","yaw":%d,"pitch":0}`, w.Tick()%360))
		p.clock = p.Due()
		check(p.Update())
	}
}

// seek returns once the designer has been shown a tick.
func (p *playground) seek(tick int64) {
	p.reply = nil
	p.say(fmt.Sprintf(`{"type":"seek","tick":%d,"id":1}`, tick))
	for p.reply == nil {
		(<-p.work)()
	}
	if p.Game().World().Tick() != tick || bytes.Contains(p.reply, []byte("mismatch\":\"")) {
		expect(false, "a seek to tick %d gave %s", tick, p.reply)
	}
}

// preventKeyframes starts a task that waits for ever, and whose body no snapshot can copy.
func (p *playground) preventKeyframes() {
	wait := def.Wait{For: def.WaitForever}
	must(p.LiveGame().World().StartTask(func(*def.Task) (def.Wait, error) { return wait, nil }, nil))
	_, err := p.LiveGame().Snapshot()
	expect(err != nil, "the game can still be copied")
}

// seekTargets begins with the end, and then goes through the hour. It also goes through three spans in small steps. Each is
// longer than the gap between two keyframes, so some seeks are as far from one as any can be.
func seekTargets() []int64 {
	const (
		spread = 100
		span   = 2000
		step   = 20
	)
	var ticks []int64
	for i := range int64(spread) {
		ticks = append(ticks, ticksInAnHour-i*(ticksInAnHour/spread))
	}
	for _, from := range []int64{0, ticksInAnHour / 2, ticksInAnHour - span} {
		for tick := from; tick < from+span; tick += step {
			ticks = append(ticks, tick)
		}
	}
	return ticks
}

func measureSeek() (string, bool) {
	with, without := openPlayground(), openPlayground()
	without.preventKeyframes()
	before := liveHeap()

	// They take turns, so that they meet the same machine.
	const turn = 20 * tickRate
	var playing, playingWithout float64
	for range ticksInAnHour / turn {
		playing += timed(with.play, turn)
		playingWithout += timed(without.play, turn)
	}
	both := liveHeap() - before
	without.Close()
	without.designer = nil
	without.Room = nil
	one := liveHeap() - before
	// Each room has its recording, and the first has its keyframes too.
	megabytes := (one - (both - one)) / 1e6

	var seeks []float64
	for _, tick := range seekTargets() {
		seeks = append(seeks, timedOnce(func() { with.seek(tick) }))
	}
	with.Close()

	slowest := slices.Max(seeks)
	speed, cost := playing/slowest, playing/playingWithout
	figure := fmt.Sprintf("%s (%s ms); %s MB; %s", rounded(speed), rounded(slowest/1e6), rounded(megabytes), rounded(cost))
	return figure, speed >= 200 && megabytes <= 256 && cost <= 1.1
}
