package cluster

import (
	"errors"
	"strings"

	"github.com/nats-io/nats.go/jetstream"
)

// The server reserves the whole size of a stream or a bucket from the account's quota, so these are small.
const (
	// A sweep's stream is the largest that the server grants, by halves.
	largestStream  = 1 << 20
	smallestStream = 128 << 10
	// largestPiece fits the half of the smallest stream that jobs leave free.
	largestPiece = smallestStream / 4
	// These are generous bounds on what the server stores beside the data: subjects, headers and an object's record.
	messageOverhead = 256
	objectOverhead  = 1024
)

// pieceSize returns how much of a result or an object goes in one message.
func (conn *connection) pieceSize() int { return int(min(largestPiece, max(conn.MaxPayload()/2, 1))) }

// bucketSize returns the room that some objects need.
func bucketSize(objects map[string][]byte, pieceSize int) (size int64) {
	for _, data := range objects {
		pieces := len(data)/pieceSize + 1
		size += int64(len(data) + pieces*messageOverhead + objectOverhead)
	}
	return size
}

// size returns the room that a task takes in the stream.
func (t Task) size() int64 { return int64(len(t.Label) + len(t.Data) + messageOverhead) }

// isFull reports whether a message was turned away because its stream has no room now. The server's code for that is
// the same for any failure to store, so only its words tell.
func isFull(err error) bool {
	refusal, ok := errors.AsType[*jetstream.APIError](err)
	return ok && strings.Contains(refusal.Description, "maximum bytes exceeded")
}
