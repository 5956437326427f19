package cluster

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// mostLosses is how many workers may be lost in one job before the sweep blames the job, and ends.
const mostLosses = 3

// Task is a job as it travels.
type Task struct {
	ID int
	// Label names it in messages.
	Label string
	Data  []byte
}

// Batch is a sweep as it travels.
type Batch struct {
	// Version names the build that a worker must be.
	Version string
	// Parts are what a worker needs for any task.
	Parts [][]byte
	Tasks iter.Seq[Task]
	// Deliver gets each task's result once, in any order.
	Deliver func(task Task, data []byte) error
	// Say tells the user of waits and of workers.
	Say func(string)
}

// dispatcher is the state of one call of [Dispatch]. It belongs to the caller's goroutine.
type dispatcher struct {
	Batch
	server Server
	queue  *queue
	roster roster
	// next pulls from the batch's tasks.
	next func() (Task, bool)
	// open holds the tasks that have no result yet, and unsent those of them that the server lacks.
	open   map[int]openTask
	unsent []int
	// openSize is the room that the open tasks take in the stream.
	openSize int64
	// exhausted is set once next has no more tasks.
	exhausted bool
	// reconnects is the connection's count when it was last looked at.
	reconnects uint64
	// failure is why the server cannot be used.
	failure error
	// stall is what was last said of why work is impossible.
	stall string
}

// openTask is a task that has no result yet, with what has come of one.
type openTask struct {
	Task
	pieces assembly
}

// Dispatch has workers play every task, and leaves nothing on the server. It calls the batch's functions on the
// caller's goroutine. If the context ends, so does it, with the context's error.
func Dispatch(ctx context.Context, server Server, batch Batch) error {
	conn, err := server.connect(ctx, "lyrebird sweep", batch.Say)
	if err != nil {
		return err
	}
	defer conn.Close()
	ctx, release := conn.denials.whileAllowed(ctx, essential)
	defer release()
	q := newQueue(conn, sweepID(rand.Text()), batch.Parts, server.Wait)
	err = q.ask(ctx, conn.findJetStream)
	if missing := server.noJetStream(err); missing != nil {
		return missing
	}
	if !errors.Is(err, errNoAnswer) {
		_ = q.ask(ctx, conn.removeExpired) // workers do it too
	}
	d := &dispatcher{Batch: batch, server: server, queue: q, roster: roster{}, open: map[int]openTask{}}
	var stop func()
	d.next, stop = iter.Pull(batch.Tasks)
	defer stop()

	err = d.run(ctx)
	if err != nil {
		err = cmp.Or(conn.denials.fatal(), err)
	}
	d.announce(true)
	if failure := q.remove(); failure != nil {
		d.Say(failure.Error())
	}
	return err
}

func (d *dispatcher) announce(over bool) {
	message := announcement{Sweep: d.queue.id, Version: d.Version, Manifest: d.queue.manifest, Over: over}
	_ = d.queue.Publish(announcements, encode(message)) // the next heartbeat repeats it
}

// run returns once every task has its result, or the sweep cannot go on.
func (d *dispatcher) run(ctx context.Context) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	heard := make(chan *nats.Msg, 4096)
	if _, err := d.queue.ChanSubscribe(d.queue.id.subject(reportsSubject), heard); err != nil {
		return err
	}
	ticker := time.NewTicker(heartbeat)
	defer ticker.Stop()
	d.maintain(ctx)
	d.refill(ctx)
	for len(d.open) > 0 {
		var err error
		select {
		case <-ctx.Done():
			return ctx.Err()
		case message := <-heard:
			d.record(message)
		case message := <-d.queue.inbox:
			err = d.receive(message)
		case <-ticker.C:
			d.maintain(ctx)
			// Reports may have piled up meanwhile, and their senders must not be taken for lost.
			for len(heard) > 0 {
				d.record(<-heard)
			}
			if ctx.Err() == nil {
				err = d.checkProgress()
			}
		}
		if err != nil {
			return cmp.Or(ctx.Err(), err)
		}
		d.refill(ctx)
	}
	return nil
}

// maintain builds what the server has lost, and announces the sweep.
func (d *dispatcher) maintain(ctx context.Context) {
	q := d.queue
	if !q.IsConnected() {
		d.failure = nats.ErrDisconnected
		return
	}
	// After a reconnection the server may be a new one, with nothing in it.
	reconnects := q.Stats().Reconnects
	if reconnects != d.reconnects {
		d.reconnects = reconnects
		q.invalidate()
	}
	if q.stream != nil {
		empty, err := q.check(ctx)
		if err != nil {
			q.invalidate()
		} else if empty {
			// No open task is queued, being played or answered, so all were lost.
			d.unsent = slices.Sorted(maps.Keys(d.open))
		}
	}
	if q.stream == nil {
		d.failure = q.build(ctx)
		d.roster.resetSilence(time.Now())
	}
	if d.failure == nil {
		d.announce(false)
	}
}

// refill keeps enough tasks on the server for every worker, but never all of a large sweep's.
func (d *dispatcher) refill(ctx context.Context) {
	slots, _ := d.roster.capacity()
	wanted := 16 + 4*slots
	for !d.exhausted && len(d.open) < wanted && d.openSize < d.queue.roomForJobs() {
		task, ok := d.next()
		if !ok {
			d.exhausted = true
			break
		}
		d.open[task.ID] = openTask{task, assembly{}}
		d.openSize += task.size()
		d.unsent = append(d.unsent, task.ID)
	}
	d.sendUnsent(ctx)
}

// sendUnsent publishes tasks until the stream is full or the server fails. The rest stay unsent.
func (d *dispatcher) sendUnsent(ctx context.Context) {
	for ; d.failure == nil && len(d.unsent) > 0; d.unsent = d.unsent[1:] {
		task, open := d.open[d.unsent[0]]
		if !open {
			continue
		}
		err := d.queue.send(ctx, task.Task)
		if isFull(err) {
			return // receiving results makes room
		}
		if err != nil {
			d.failure = err
			d.queue.invalidate()
			return
		}
	}
}

// record takes a worker's report, and tells the user if it is news.
func (d *dispatcher) record(message *nats.Msg) {
	var r report
	if decoder.Unmarshal(message.Data, &r) != nil {
		return
	}
	r.Problem = strings.Replace(r.Problem, sameRelease, sameBuild, 1)
	news := d.roster.record(r, time.Now())
	if !news {
		return
	}
	if r.Problem != "" {
		d.Say(fmt.Sprintf("the worker %s cannot play this sweep: %s", r.Name, r.Problem))
	} else {
		d.Say(fmt.Sprintf("the worker %s has joined, with --jobs %d", r.Name, r.Slots))
	}
}

// receive takes a piece of a result. If a result never becomes whole, its task is sent again once the stream is empty.
func (d *dispatcher) receive(message jetstream.Msg) error {
	_ = message.Ack() // it comes again otherwise, which does no harm
	var p piece
	if decoder.Unmarshal(message.Data(), &p) != nil {
		return nil
	}
	task, open := d.open[p.Job]
	if !open {
		return nil
	}
	r, whole := task.pieces.add(p)
	if !whole {
		return nil
	}
	if r.Error != "" {
		return errors.New(r.Error)
	}
	delete(d.open, task.ID)
	d.openSize -= task.size()
	return d.Deliver(task.Task, r.Data)
}

// checkProgress ends a sweep that cannot go on, and says what any other is waiting for.
func (d *dispatcher) checkProgress() error {
	if d.queue.IsClosed() {
		return d.queue.closedError(d.server)
	}
	if d.failure != nil {
		cure := "check its storage, and this account's limits and permissions"
		if !d.queue.IsConnected() {
			d.failure = nats.ErrDisconnected
			cure = "check that it runs"
		} else if errors.Is(d.failure, errNoAnswer) {
			cure = "check that it runs, and the network to it"
		}
		return d.wait(fmt.Sprintf("cannot use %v: %v", d.server, d.failure), cure)
	}
	for _, name := range d.roster.markLost(time.Now()) {
		d.Say(fmt.Sprintf("the worker %s has fallen silent; its jobs go to others", name))
	}
	if fatal := d.suspects(mostLosses); fatal != "" {
		return fmt.Errorf("%d workers were lost while they played %s; try those seeds with runner run", mostLosses, fatal)
	}
	slots, problems := d.roster.capacity()
	suspects := d.suspects(1)
	switch {
	case slots > 0:
		d.queue.countdown.resume()
		d.stall = ""
		return nil
	case len(problems) > 0:
		return d.wait("no worker can play this sweep: "+strings.Join(problems, "; "), "start one that can")
	case suspects != "":
		return d.wait("no workers are left: they were lost while they played "+suspects, "try those seeds with runner run")
	}
	return d.wait(fmt.Sprintf("no workers have joined %v", d.server), "start some with runner worker --nats URL")
}

// suspects names the open tasks in which at least so many workers were lost.
func (d *dispatcher) suspects(least int) string {
	losses := d.roster.losses()
	var labels []string
	for _, id := range slices.Sorted(maps.Keys(losses)) {
		if task, open := d.open[id]; open && losses[id] >= least {
			labels = append(labels, task.Label)
		}
	}
	return strings.Join(labels, ", and ")
}

// wait says why work is impossible, unless it has just said so, and fails with the cure once --wait has run out.
func (d *dispatcher) wait(stall, cure string) error {
	d.queue.countdown.stall(time.Now())
	if stall != d.stall {
		d.stall = stall
		d.Say(fmt.Sprintf("%s; waiting %s", stall, d.server.patience()))
	}
	if d.queue.countdown.over(time.Now()) {
		return fmt.Errorf("gave up after %v: %s; %s", d.server.Wait, stall, cure)
	}
	return nil
}
