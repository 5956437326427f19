// Package cluster plays the jobs of a sweep on other machines, through NATS JetStream.
//
// A sweep keeps the truth in its own memory, and can build all it has on the server again: an object store
// for its features and plan, and a work queue for jobs and results. It announces itself twice a second, and
// each worker answers with a report of how it is doing. Neither side ever waits on one message that could be lost.
//
// [Executor] and [SweepWorker] are what the commands use. Below them, [Dispatch] is the sweep's side and
// [Worker.Serve] the worker's, and both see jobs and results only as bytes.
package cluster

import (
	"context"
	"math"
	"time"

	"github.com/fxamacker/cbor/v2"
)

const (
	// heartbeat is the time between announcements, and between the signs that a job is alive.
	heartbeat = 500 * time.Millisecond
	// workerTimeout is how long a worker may say nothing before its jobs go to others.
	workerTimeout = 4 * time.Second
	// sweepTimeout is how long a sweep may say nothing before workers leave it.
	sweepTimeout = 20 * time.Second
	// lifetime is how long the server keeps what a killed sweep has left.
	lifetime = time.Hour
	// requestTime bounds a small request.
	requestTime = 5 * time.Second
	// transferTime bounds the upload or download of an object.
	transferTime = time.Minute
)

const (
	// announcements is the subject on which every sweep announces itself.
	announcements = "lyrebird.sweeps"
	// namePrefix begins the name of each sweep's stream and bucket.
	namePrefix = "lyrebird_sweep_"
)

// The last words of a sweep's own subjects. Jobs and results go through its stream, which has a consumer of the same
// name for each. Reports are plain messages, which nothing stores.
const (
	jobsSubject    = "jobs"
	resultsSubject = "results"
	reportsSubject = "reports"
)

// sweepID names a sweep's stream, bucket and subjects.
type sweepID string

func (id sweepID) name() string               { return namePrefix + string(id) }
func (id sweepID) subject(kind string) string { return "lyrebird." + string(id) + "." + kind }

// announcement invites workers to a sweep, or dismisses them. It passes between releases, so that they can refuse each
// other, and so its fields must stay.
type announcement struct {
	Sweep sweepID
	// Version names the build.
	Version string
	// Manifest is the hash of the list of the hashes of the sweep's parts.
	Manifest string
	// Over is set in the last announcement.
	Over bool
}

// report is a worker's answer to a sweep, which it repeats at each heartbeat. Like those of an announcement, its fields
// must stay.
type report struct {
	// Worker is unique to a process, and Name is for people.
	Worker, Name string
	Slots        int
	// Problem is why it cannot play the sweep.
	Problem string
	// Playing has the IDs of the tasks under way.
	Playing []int
	// Leaving is set in the last report, so that the sweep does not take the worker for lost.
	Leaving bool
}

// Scripts' strings need not be UTF-8, so text is written as bytes. The options are valid, so there is no error.
var (
	encoder, _ = cbor.EncOptions{String: cbor.StringToByteString}.EncMode()
	decoder, _ = cbor.DecOptions{
		ByteStringToString:  cbor.ByteStringToStringAllowed,
		FieldNameByteString: cbor.FieldNameByteStringAllowed,
		MaxArrayElements:    math.MaxInt32,
		MaxMapPairs:         math.MaxInt32,
	}.DecMode()
)

func encode(message any) []byte {
	data, err := encoder.Marshal(message)
	if err != nil {
		panic(err)
	}
	return data
}

// sleep waits for a time, and returns false if the context ends first.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}
