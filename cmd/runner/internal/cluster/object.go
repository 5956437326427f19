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

func putObject(ctx context.Context, store jetstream.ObjectStore, name string, data []byte) error {
	ctx, cancel := context.WithTimeout(ctx, transferTime)
	defer cancel()
	_, err := store.PutBytes(ctx, name, data)
	return err
}

// getObject reads an object whose name begins with the hash of its content.
func getObject(ctx context.Context, store jetstream.ObjectStore, name string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, transferTime)
	defer cancel()
	data, err := store.GetBytes(ctx, name)
	if err != nil {
		return nil, err
	}
	if hash := hashOf(data); len(name) < len(hash) || name[:len(hash)] != hash {
		return nil, fmt.Errorf("the object %.12s does not match its hash", name)
	}
	return data, nil
}
