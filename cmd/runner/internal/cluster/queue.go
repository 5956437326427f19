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
	*connection
	id sweepID
	// objects holds the parts and their manifest, by hash.
	objects map[string][]byte
	// manifest is the hash of the object that lists the parts' hashes.
	manifest  string
	countdown countdown
	// size is that of the stream, or zero until the server has granted one. It then stays, as open jobs must fit in it.
	size int64

	// stream is nil until all is built.
	stream jetstream.Stream
	store  jetstream.ObjectStore
	// reading passes the pieces of results to the inbox.
	reading jetstream.ConsumeContext
	inbox   chan jetstream.Msg
}

func newQueue(conn *connection, id sweepID, parts [][]byte, wait time.Duration) *queue {
	q := &queue{
		connection: conn,
		id:         id,
		objects:    map[string][]byte{},
		countdown:  countdown{wait: wait},
		inbox:      make(chan jetstream.Msg),
	}
	var hashes []string
	for _, part := range parts {
		hash := hashOf(part)
		hashes = append(hashes, hash)
		q.objects[hash] = part
	}
	list := encode(hashes)
	q.manifest = hashOf(list)
	q.objects[q.manifest] = list
	return q
}

// ask makes a request within what is left of the wait.
func (q *queue) ask(ctx context.Context, r request) error {
	began := time.Now()
	err := q.connection.ask(ctx, q.countdown.forRequest(began), r)
	q.countdown.note(began, err)
	return err
}

// build makes whatever is missing. Results then arrive in the inbox until the context ends.
func (q *queue) build(ctx context.Context) error {
	q.invalidate()
	if err := q.buildBucket(ctx); err != nil {
		return err
	}
	stream, err := q.buildStream(ctx)
	if err != nil {
		return err
	}
	if _, err := q.buildConsumer(ctx, stream, jobsSubject); err != nil {
		return err
	}
	results, err := q.buildConsumer(ctx, stream, resultsSubject)
	if err != nil {
		return err
	}
	q.reading, err = results.Consume(func(message jetstream.Msg) {
		select {
		case q.inbox <- message:
		case <-ctx.Done():
		}
	}, jetstream.PullMaxMessages(32), jetstream.PullExpiry(workerTimeout))
	if err == nil {
		q.stream = stream
	}
	return err
}

// buildConsumer makes the consumer of jobs or of results.
func (q *queue) buildConsumer(ctx context.Context, stream jetstream.Stream, kind string) (consumer jetstream.Consumer, err error) {
	config := jetstream.ConsumerConfig{
		Durable:           kind,
		FilterSubject:     q.id.subject(kind),
		AckWait:           workerTimeout,
		MaxAckPending:     -1,
		InactiveThreshold: lifetime,
	}
	err = q.ask(ctx, func(ctx context.Context) (err error) {
		consumer, err = stream.CreateOrUpdateConsumer(ctx, config)
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("making a consumer: %w", err)
	}
	return consumer, nil
}

// buildStream asks for smaller streams until the server grants one. It tries, since the server has limits on the
// account, on one stream and on its own disk, each with another error, and no request tells the last.
func (q *queue) buildStream(ctx context.Context) (stream jetstream.Stream, err error) {
	config := jetstream.StreamConfig{
		Name:      q.id.name(),
		Subjects:  []string{q.id.subject(jobsSubject), q.id.subject(resultsSubject)},
		Retention: jetstream.WorkQueuePolicy,
		MaxAge:    lifetime,
		MaxBytes:  cmp.Or(q.size, largestStream),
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
		_, err := q.js.Publish(ctx, q.id.subject(jobsSubject), encode(task))
		return err
	})
}

// invalidate stops reading results, and marks the queue as one that has to be built.
func (q *queue) invalidate() {
	if q.reading != nil {
		q.reading.Stop()
	}
	q.stream = nil
	q.reading = nil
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
	q.invalidate()
	if q.store == nil && q.denials.fatal() != nil {
		return nil // nothing was made, and no answer may be able to come
	}
	err := q.ask(context.Background(), func(ctx context.Context) error {
		streamErr := q.deleteStream(ctx, q.id.name())
		bucketErr := q.deleteStream(ctx, bucketPrefix+q.id.name())
		return cmp.Or(streamErr, bucketErr)
	})
	if err != nil && q.store != nil {
		return fmt.Errorf("cannot remove %s from the server, where it will expire in an hour: %w", q.id.name(), err)
	}
	return nil
}
