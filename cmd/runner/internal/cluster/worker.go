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

// runningWorker is the state of one call of [Worker.Serve], which its assignments share.
type runningWorker struct {
	Worker
	*connection
	// id is unique to the process, and name is for people.
	id, name string
	// slots holds a token for each task that is being played, of whichever sweep.
	slots chan struct{}
	cache *cache
}

// Serve works until the context ends, and then hands its tasks back. Once connected, it waits out any outage, and
// fails only if the server refuses it.
func (w Worker) Serve(ctx context.Context, server Server) error {
	var saying sync.Mutex
	say := w.Say
	w.Say = func(text string) {
		saying.Lock()
		defer saying.Unlock()
		say(text)
	}
	conn, err := server.connect(ctx, "lyrebird worker", w.Say)
	if err != nil {
		if ctx.Err() != nil {
			return nil
		}
		return err
	}
	defer conn.Close()
	ctx, release := conn.denials.whileAllowed(ctx, essential)
	defer release()
	heard := make(chan *nats.Msg, 1024)
	if _, err := conn.ChanSubscribe(announcements, heard); err != nil {
		return err
	}
	if err := conn.checkAccess(ctx, server); err != nil {
		return err
	}
	host, _ := os.Hostname() // the process ID alone will do
	running := &runningWorker{
		Worker:     w,
		connection: conn,
		id:         rand.Text(),
		name:       fmt.Sprintf("%s/%d", host, os.Getpid()),
		slots:      make(chan struct{}, w.Slots),
		cache:      newCache(cacheBytes),
	}
	w.Say(fmt.Sprintf("the worker %s is waiting for sweeps on %v", running.name, server))
	err = running.serve(ctx, server, heard)
	return cmp.Or(conn.denials.fatal(), err)
}

// checkAccess answers a sweep that does not exist, so that a missing permission shows now and not at the first real one.
func (conn *connection) checkAccess(ctx context.Context, server Server) error {
	nobody := sweepID(rand.Text())
	_ = conn.Publish(nobody.subject(reportsSubject), encode(report{Leaving: true})) // a denial comes later, and an outage passes
	wait := countdown{wait: server.Wait}
	limit := wait.forRequest(time.Now())
	err := conn.ask(ctx, limit, conn.findJetStream)
	if missing := server.noJetStream(err); missing != nil {
		return missing
	}
	_ = conn.ask(ctx, limit, func(ctx context.Context) error { // only a denial matters
		_, err := conn.js.ObjectStore(ctx, nobody.name())
		return err
	})
	return conn.denials.fatal()
}

// serve keeps an assignment for each sweep that announces itself, until the context ends or the server closes the
// connection for good.
func (w *runningWorker) serve(ctx context.Context, server Server, heard <-chan *nats.Msg) error {
	ctx, cancel := context.WithCancel(ctx)
	var goroutines sync.WaitGroup
	defer func() {
		cancel()
		goroutines.Wait()
		_ = w.FlushTimeout(time.Second) // jobs that are not handed back are taken over
	}()
	goroutines.Go(func() { w.keepRemovingExpired(ctx) })

	current := assignments{}
	connected := true
	ticker := time.NewTicker(heartbeat)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return nil
		case message := <-heard:
			var sweep announcement
			if decoder.Unmarshal(message.Data, &sweep) != nil {
				continue
			}
			if sweep.Over {
				current.end(sweep.Sweep)
				continue
			}
			if current[sweep.Sweep] == nil {
				current[sweep.Sweep] = w.startAssignment(ctx, sweep, &goroutines)
			}
			current[sweep.Sweep].heard = time.Now()
		case <-ticker.C:
			if w.IsClosed() {
				return w.closedError(server)
			}
			if connected != w.IsConnected() {
				connected = !connected
				w.sayConnected(server, connected)
			}
			current.onHeartbeat(connected)
		}
	}
}

// keepRemovingExpired clears up after killed sweeps, now and then, until the context ends.
func (w *runningWorker) keepRemovingExpired(ctx context.Context) {
	for ctx.Err() == nil {
		_ = w.ask(ctx, requestTime, w.removeExpired) // the next round tries again
		sleep(ctx, lifetime/6)
	}
}

func (w *runningWorker) startAssignment(ctx context.Context, sweep announcement, goroutines *sync.WaitGroup) *assignment {
	ctx, end := context.WithCancel(ctx)
	a := &assignment{
		runningWorker: w,
		announcement:  sweep,
		end:           end,
		playing:       map[int]int{},
		problems:      map[activity]string{},
	}
	goroutines.Go(func() { a.work(ctx) })
	return a
}

func (w *runningWorker) sayConnected(server Server, connected bool) {
	if connected {
		w.Say(fmt.Sprintf("%v is back", server))
	} else {
		w.Say(fmt.Sprintf("lost %v; waiting until it is back", server))
	}
}

// assignments are the sweeps that a worker takes part in.
type assignments map[sweepID]*assignment

// end leaves a sweep, if the worker is in it.
func (all assignments) end(id sweepID) {
	if a := all[id]; a != nil {
		a.end()
		delete(all, id)
	}
}

// onHeartbeat reports to each sweep, and leaves those that have fallen silent.
func (all assignments) onHeartbeat(connected bool) {
	for id, a := range all {
		switch {
		case !connected:
			a.heard = time.Now() // the silence is the server's, and not the sweep's
		case time.Since(a.heard) > sweepTimeout:
			all.end(id)
		default:
			a.report(false)
		}
	}
}
