package cluster

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

// idle is how long a shift that found no job leaves its slot to other sweeps.
const idle = 100 * time.Millisecond

// What a shift can have a problem with.
const opening, taking, sending = "open", "take", "send"

// shift is one worker's part in one sweep.
type shift struct {
	*shop
	announcement announcement
	// heard and end belong to the shop's goroutine.
	heard time.Time
	end   context.CancelFunc

	mutex sync.Mutex
	// ready is set once it has either a player or a problem.
	ready bool
	// playing counts by job, as one may be delivered twice.
	playing  map[int]int
	problems map[string]string
}

func (s *shift) report(leaving bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	r := report{
		Worker: s.id, Name: s.name, Slots: s.Slots, Playing: slices.Collect(maps.Keys(s.playing)), Leaving: leaving,
		Problem: cmp.Or(s.problems[opening], s.problems[sending], s.problems[taking]),
	}
	denied := s.denials.fatal()
	if denied != nil {
		// The sweep would forget a worker that leaves, and so could not say why it has none.
		r.Problem, r.Leaving = denied.Error(), false
	}
	if s.ready || denied != nil {
		_ = s.Publish(s.announcement.Sweep.subject(reports), encode(r)) // the next beat repeats it
	}
}

// note keeps how an activity last went, and reports whether that was well.
func (s *shift) note(activity string, err error) bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.ready = true; err == nil {
		delete(s.problems, activity)
	} else if s.IsConnected() {
		s.problems[activity] = err.Error()
	}
	return err == nil
}

func (s *shift) work(ctx context.Context) {
	defer s.report(true)
	player, err := s.open(ctx)
	if ctx.Err() != nil {
		return
	}
	s.note(opening, err)
	s.report(false)
	if err != nil {
		s.Say(fmt.Sprintf("refused the sweep %.8s: %v", s.announcement.Sweep, err))
		for pause(ctx, beat) {
			s.note(opening, err)
		}
		return
	}
	s.Say(fmt.Sprintf("joined the sweep %.8s", s.announcement.Sweep))
	var playing sync.WaitGroup
	defer s.Say(fmt.Sprintf("left the sweep %.8s", s.announcement.Sweep))
	defer playing.Wait()
	var consumer jetstream.Consumer
	for ctx.Err() == nil {
		if consumer == nil {
			up, cancel := s.whileUp(ctx)
			consumer, err = s.js.Consumer(up, s.announcement.Sweep.name(), jobs)
			if cancel(); !s.note(taking, err) {
				consumer = nil
				pause(ctx, beat)
				continue
			}
		}
		select {
		case <-ctx.Done():
			return
		case s.slots <- struct{}{}:
		}
		message, err := take(consumer)
		if message == nil {
			<-s.slots
			if pause(ctx, idle); err != nil {
				consumer = nil
			}
			continue
		}
		playing.Go(func() {
			defer func() { <-s.slots }()
			s.play(ctx, player, message)
		})
	}
}

// take returns a job, or nil if there is none now.
func take(consumer jetstream.Consumer) (jetstream.Msg, error) {
	batch, err := consumer.FetchNoWait(1)
	if err != nil {
		return nil, err
	}
	return <-batch.Messages(), batch.Error()
}

// open fetches the sweep's parts, trying until it has them, and fails only to refuse the sweep.
func (s *shift) open(ctx context.Context) (Player, error) {
	if theirs := s.announcement.Version; theirs != s.Version {
		return nil, fmt.Errorf("the worker has version %s and the sweep %.100s; %s", s.Version, theirs, sameBuild)
	}
	for {
		parts, err := s.fetch(ctx)
		if err == nil {
			return s.Open(parts)
		}
		if s.note(opening, fmt.Errorf("cannot fetch the features: %w", err)); !pause(ctx, beat) {
			return nil, ctx.Err()
		}
	}
}

func (s *shift) fetch(ctx context.Context) (parts [][]byte, err error) {
	ctx, cancel := s.whileUp(ctx)
	defer cancel()
	store, err := s.js.ObjectStore(ctx, s.announcement.Sweep.name())
	if err != nil {
		return nil, err
	}
	list, err := getObject(ctx, store, s.announcement.Manifest)
	if err != nil {
		return nil, err
	}
	var hashes []string
	if err := decoder.Unmarshal(list, &hashes); err != nil {
		return nil, err
	}
	for _, hash := range hashes {
		part, err := s.cache.get(hash, func() ([]byte, error) { return getObject(ctx, store, hash) })
		if err != nil {
			return nil, err
		}
		parts = append(parts, part)
	}
	return parts, nil
}

// play sees a job through, or hands it back if the context ends. A lost answer to the server only repeats the job.
func (s *shift) play(ctx context.Context, player Player, message jetstream.Msg) {
	var task Task
	if decoder.Unmarshal(message.Data(), &task) != nil {
		_ = message.Term()
		return
	}
	s.count(task.ID, 1)
	defer s.count(task.ID, -1)
	// The sweep must know of the job before it can kill this process.
	s.report(false)
	_ = s.FlushTimeout(beat)

	alive, finish := context.WithCancel(ctx)
	var keeping sync.WaitGroup
	keeping.Go(func() {
		for pause(alive, beat) {
			_ = message.InProgress()
		}
	})
	sent := s.send(ctx, outcome(ctx, player, task).pieces(task.ID, s.pieceSize()))
	finish()
	keeping.Wait()
	if sent {
		_ = message.Ack()
	} else {
		_ = message.Nak()
	}
}

func (s *shift) count(job, change int) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.playing[job] += change; s.playing[job] == 0 {
		delete(s.playing, job)
	}
}

func outcome(ctx context.Context, player Player, task Task) (r result) {
	defer func() {
		if cause := recover(); cause != nil {
			r = result{Error: fmt.Sprintf("internal error in %s: %v; this is a bug in runner, so please report it", task.Label, cause)}
		}
	}()
	data, err := player(ctx, task)
	if err != nil {
		return result{Error: fmt.Sprintf("%.10000s", err)}
	}
	return result{Data: data}
}

// send tries until the server has every piece, and reports whether the context lasted that long.
func (s *shift) send(ctx context.Context, pieces []piece) bool {
	for len(pieces) > 0 && ctx.Err() == nil {
		err := s.ask(ctx, requestTime, func(ctx context.Context) error {
			_, err := s.js.Publish(ctx, s.announcement.Sweep.subject(results), encode(pieces[0]))
			return err
		})
		if full(err) {
			pause(ctx, idle) // the sweep makes room as it reads
			continue
		}
		s.note(sending, err)
		if err != nil {
			pause(ctx, beat)
			continue
		}
		pieces = pieces[1:]
	}
	return len(pieces) == 0
}
