package cluster

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"

	"github.com/nats-io/nats.go/jetstream"
)

func hashOf(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// getObject reads the object that is named for the hash of its content.
func getObject(ctx context.Context, store jetstream.ObjectStore, hash string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, transferTime)
	defer cancel()
	// The library's read notices its deadline and no cancellation, so it is left to end by itself.
	var data []byte
	done := make(chan error, 1)
	go func() {
		var err error
		data, err = store.GetBytes(ctx, hash)
		done <- err
	}()
	select {
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	case err := <-done:
		if err != nil {
			return nil, err
		}
	}
	if hashOf(data) != hash {
		return nil, fmt.Errorf("the object %.12s does not match its hash", hash)
	}
	return data, nil
}
