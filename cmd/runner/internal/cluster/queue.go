package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

// queue is what a sweep has on the server.
type queue struct {
	*link
	id sweepID
	// objects holds the parts and their manifest, by hash.
	objects   map[string][]byte
	manifest  string
	countdown countdown
	// size is that of the stream, or zero until the server has granted one. It then stays, as open jobs must fit in it.
	size int64

	// stream is nil until all is built.
	stream  jetstream.Stream
	store   jetstream.ObjectStore
	reading jetstream.ConsumeContext
	inbox   chan jetstream.Msg
}

func newQueue(l *link, id sweepID, parts [][]byte, wait time.Duration) *queue {
	q := &queue{link: l, id: id, objects: map[string][]byte{}, countdown: countdown{wait: wait}, inbox: make(chan jetstream.Msg)}
	var hashes []string
	for _, part := range parts {
		hash := hashOf(part)
		hashes, q.objects[hash] = append(hashes, hash), part
	}
	list := encode(hashes)
	q.manifest = hashOf(list)
	q.objects[q.manifest] = list
	return q
}

// ask makes a request within what is left of the wait.
func (q *queue) ask(ctx context.Context, r request) error {
	began := time.Now()
	err := q.link.ask(ctx, q.countdown.forRequest(began), r)
	q.countdown.note(began, err)
	return err
}

// build makes whatever is missing. Results then arrive in the inbox until the context ends.
func (q *queue) build(ctx context.Context) error {
	q.forget()
	if err := q.buildBucket(ctx); err != nil {
		return err
	}
	stream, err := q.buildStream(ctx)
	if err != nil {
		return err
	}
	var consumer jetstream.Consumer
	for _, kind := range []string{jobs, results} {
		err := q.ask(ctx, func(ctx context.Context) (err error) {
			consumer, err = stream.CreateOrUpdateConsumer(ctx, jetstream.ConsumerConfig{
				Durable: kind, FilterSubject: q.id.subject(kind), AckWait: silence, MaxAckPending: -1, InactiveThreshold: lifetime,
			})
			return err
		})
		if err != nil {
			return fmt.Errorf("making a consumer: %w", err)
		}
	}
	q.reading, err = consumer.Consume(func(message jetstream.Msg) {
		select {
		case q.inbox <- message:
		case <-ctx.Done():
		}
	}, jetstream.PullMaxMessages(32), jetstream.PullExpiry(silence))
	if err == nil {
		q.stream = stream
	}
	return err
}

// buildStream asks for smaller streams until the server grants one. Its limits on the account, on one stream and on
// its own disk each have another error, and no request tells the last.
func (q *queue) buildStream(ctx context.Context) (stream jetstream.Stream, err error) {
	config := jetstream.StreamConfig{
		Name: q.id.name(), Subjects: []string{q.id.subject(jobs), q.id.subject(results)}, Retention: jetstream.WorkQueuePolicy,
		MaxAge: lifetime, MaxBytes: cmp.Or(q.size, largestStream),
		// By default a full stream drops its oldest messages, and tells nobody.
		Discard: jetstream.DiscardNew,
	}
	for {
		err = q.ask(ctx, func(ctx context.Context) (err error) {
			stream, err = q.js.CreateOrUpdateStream(ctx, config)
			return err
		})
		if err == nil {
			q.size = config.MaxBytes
			return stream, nil
		}
		_, refused := errors.AsType[*jetstream.APIError](err)
		if !refused || config.MaxBytes == cmp.Or(q.size, smallestStream) {
			return nil, fmt.Errorf("making a stream of %d bytes: %w", config.MaxBytes, err)
		}
		config.MaxBytes /= 2
	}
}

// roomForJobs leaves half of the stream to results. A job leaves it only once its result is in.
func (q *queue) roomForJobs() int64 { return cmp.Or(q.size, smallestStream) / 2 }

func (q *queue) send(ctx context.Context, task Task) error {
	return q.ask(ctx, func(ctx context.Context) error {
		_, err := q.js.Publish(ctx, q.id.subject(jobs), encode(task))
		return err
	})
}

// forget makes the queue one that has to be built.
func (q *queue) forget() {
	if q.reading != nil {
		q.reading.Stop()
	}
	q.stream, q.reading = nil, nil
}

// check fails if a part of the queue is gone, and tells whether it holds neither job nor result.
func (q *queue) check(ctx context.Context) (empty bool, err error) {
	if err := q.findObject(ctx, q.manifest); err != nil {
		return false, err
	}
	var info *jetstream.StreamInfo
	err = q.ask(ctx, func(ctx context.Context) (err error) {
		info, err = q.stream.Info(ctx)
		return err
	})
	if err != nil {
		return false, err
	}
	if info.State.Consumers < 2 {
		return false, jetstream.ErrConsumerNotFound
	}
	return info.State.Msgs == 0, nil
}

// remove takes everything off the server.
func (q *queue) remove() error {
	q.forget()
	if q.store == nil && q.denials.fatal() != nil {
		return nil // nothing was made, and no answer may be able to come
	}
	err := q.ask(context.Background(), func(ctx context.Context) error {
		return cmp.Or(q.deleteStream(ctx, q.id.name()), q.deleteStream(ctx, bucketPrefix+q.id.name()))
	})
	if err != nil && q.store != nil {
		return fmt.Errorf("cannot remove %s from the server, where it will expire in an hour: %w", q.id.name(), err)
	}
	return nil
}
