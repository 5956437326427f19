package cluster

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

// bucketPrefix makes the name of a bucket into that of the stream behind it.
const bucketPrefix = "OBJ_"

// buildBucket makes the sweep's bucket, and sees that it holds every object.
func (q *queue) buildBucket(ctx context.Context) error {
	config := jetstream.ObjectStoreConfig{Bucket: q.id.name(), TTL: lifetime, MaxBytes: bucketSize(q.objects, q.pieceSize())}
	madeBefore := q.store != nil
	err := q.ask(ctx, func(ctx context.Context) error {
		store, err := q.js.CreateOrUpdateObjectStore(ctx, config)
		if err == nil {
			q.store = store
		}
		return err
	})
	if err != nil {
		return fmt.Errorf("making a bucket of %d bytes for the features: %w", config.MaxBytes, err)
	}
	if madeBefore {
		err := q.findObjects(ctx)
		if !errors.Is(err, jetstream.ErrObjectNotFound) {
			return err
		}
		// The bucket has no room for an object beside its old copy.
		if err := q.ask(ctx, q.emptyBucket); err != nil {
			return err
		}
	}
	return q.putObjects(ctx)
}

func (q *queue) findObjects(ctx context.Context) error {
	for name := range q.objects {
		if err := q.findObject(ctx, name); err != nil {
			return err
		}
	}
	return nil
}

func (q *queue) findObject(ctx context.Context, name string) error {
	return q.ask(ctx, func(ctx context.Context) error {
		_, err := q.store.GetInfo(ctx, name)
		return err
	})
}

func (q *queue) emptyBucket(ctx context.Context) error {
	stream, err := q.js.Stream(ctx, bucketPrefix+q.id.name())
	if err != nil {
		return err
	}
	return stream.Purge(ctx)
}

func (q *queue) putObjects(ctx context.Context) error {
	// The manifest goes first, so that it is the first to expire, and check need look at no other.
	names := []string{q.manifest}
	for _, name := range slices.Sorted(maps.Keys(q.objects)) {
		if name != q.manifest {
			names = append(names, name)
		}
	}
	for _, name := range names {
		meta := jetstream.ObjectMeta{Name: name, Opts: &jetstream.ObjectMetaOptions{ChunkSize: uint32(q.pieceSize())}}
		began := time.Now()
		err := q.transfer(ctx, q.countdown.forRequest(began), func(ctx context.Context) error {
			_, err := q.store.Put(ctx, meta, bytes.NewReader(q.objects[name]))
			return err
		})
		q.countdown.note(began, err)
		if err != nil {
			return fmt.Errorf("sending the features: %w", err)
		}
	}
	return nil
}
