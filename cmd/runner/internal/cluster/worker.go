package cluster

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"os"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
)

// Player plays a task, on any goroutine. An error ends the sweep.
type Player func(ctx context.Context, task Task) ([]byte, error)

// Worker plays the tasks of every sweep on a server.
type Worker struct {
	// Version names the build whose sweeps it plays.
	Version string
	// Slots is how many tasks it plays at once.
	Slots int
	// Open prepares for a sweep, from its [Batch.Parts]. An error refuses the sweep.
	Open func(parts [][]byte) (Player, error)
	// Say tells the user what happens. Calls never overlap.
	Say func(string)
}

// shop is what the shifts of a worker share.
type shop struct {
	Worker
	*link
	id, name string
	slots    chan struct{}
	cache    *cache
}

// Serve works until the context ends, and then hands its tasks back. Once connected, it outwaits any outage, and
// fails only if the server refuses it.
func (w Worker) Serve(ctx context.Context, server Server) error {
	var saying sync.Mutex
	say := w.Say
	w.Say = func(text string) {
		saying.Lock()
		defer saying.Unlock()
		say(text)
	}
	l, err := server.connect(ctx, "lyrebird worker", w.Say)
	if err != nil {
		if ctx.Err() != nil {
			return nil
		}
		return err
	}
	defer l.Close()
	ctx, release := l.denials.whileAllowed(ctx, vital)
	defer release()
	heard := make(chan *nats.Msg, 1024)
	if _, err := l.ChanSubscribe(announcements, heard); err != nil {
		return err
	}
	if err := l.rehearse(ctx, server); err != nil {
		return err
	}
	host, _ := os.Hostname() // the process ID alone will do
	s := &shop{w, l, rand.Text(), fmt.Sprintf("%s/%d", host, os.Getpid()), make(chan struct{}, w.Slots), newCache(cacheBytes)}
	w.Say(fmt.Sprintf("the worker %s is waiting for sweeps on %v", s.name, server))
	err = s.serve(ctx, server, heard)
	return cmp.Or(l.denials.fatal(), err)
}

// rehearse answers a sweep that does not exist, so that a missing permission shows now and not at the first real one.
func (l *link) rehearse(ctx context.Context, server Server) error {
	nobody := sweepID(rand.Text())
	_ = l.Publish(nobody.subject(reports), encode(report{Leaving: true})) // a denial comes later, and an outage passes
	wait := countdown{wait: server.Wait}
	limit := wait.forRequest(time.Now())
	err := l.ask(ctx, limit, l.findJetStream)
	if missing := server.noJetStream(err); missing != nil {
		return missing
	}
	_ = l.ask(ctx, limit, func(ctx context.Context) error { // only a denial matters
		_, err := l.js.ObjectStore(ctx, nobody.name())
		return err
	})
	return l.denials.fatal()
}

func (s *shop) serve(ctx context.Context, server Server, heard <-chan *nats.Msg) error {
	ctx, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	defer func() {
		cancel()
		running.Wait()
		_ = s.FlushTimeout(time.Second) // jobs that are not handed back are taken over
	}()
	running.Go(func() {
		for ctx.Err() == nil {
			_ = s.ask(ctx, requestTime, s.reap) // the next round tries again
			pause(ctx, lifetime/6)
		}
	})
	shifts := map[sweepID]*shift{}
	ticker := time.NewTicker(beat)
	defer ticker.Stop()
	for connected := true; ; {
		select {
		case <-ctx.Done():
			return nil
		case message := <-heard:
			var a announcement
			if decoder.Unmarshal(message.Data, &a) != nil {
				continue
			}
			sh := shifts[a.Sweep]
			if sh == nil && !a.Over {
				sh = &shift{shop: s, announcement: a, playing: map[int]int{}, problems: map[string]string{}}
				work, end := context.WithCancel(ctx)
				sh.end, shifts[a.Sweep] = end, sh
				running.Go(func() { sh.work(work) })
			}
			if !a.Over {
				sh.heard = time.Now()
			} else if sh != nil {
				sh.end()
				delete(shifts, a.Sweep)
			}
		case <-ticker.C:
			if s.IsClosed() {
				return s.ended(server)
			}
			if connected != s.IsConnected() {
				if connected = !connected; connected {
					s.Say(fmt.Sprintf("%v is back", server))
				} else {
					s.Say(fmt.Sprintf("lost %v; waiting until it is back", server))
				}
			}
			for id, sh := range shifts {
				if !connected {
					sh.heard = time.Now()
				} else if time.Since(sh.heard) > abandoned {
					sh.end()
					delete(shifts, id)
				} else {
					sh.report(false)
				}
			}
		}
	}
}
