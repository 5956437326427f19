// Package cluster plays the jobs of a sweep on other machines, through NATS JetStream.
//
// A sweep keeps the truth in its own memory, and can build all it has on the server again: an object store
// for its features and plan, and a work queue for jobs and results. It announces itself twice a second, and
// each worker answers with how it is doing. Neither side ever waits on one message that could be lost.
package cluster

import (
	"context"
	"math"
	"time"

	"github.com/fxamacker/cbor/v2"
)

const (
	// beat is the time between announcements, and between the signs that a job is alive.
	beat = 500 * time.Millisecond
	// silence is how long a worker may say nothing before its jobs go to others.
	silence = 4 * time.Second
	// abandoned is how long a sweep may say nothing before workers leave it.
	abandoned = 20 * time.Second
	// lifetime is how long the server keeps what nobody tends.
	lifetime = time.Hour
	// requestTime bounds a small request, and transferTime the moving of an object.
	requestTime, transferTime = 5 * time.Second, time.Minute
)

const (
	announcements = "lyrebird.sweeps"
	namePrefix    = "lyrebird_sweep_"
	// The consumers of a sweep's stream.
	jobs, results = "jobs", "results"
	// reports is no part of the stream.
	reports = "reports"
)

// sweepID names a sweep's stream, bucket and subjects.
type sweepID string

func (id sweepID) name() string               { return namePrefix + string(id) }
func (id sweepID) subject(kind string) string { return "lyrebird." + string(id) + "." + kind }

// announcement and report pass between releases, so that they can refuse each other: their fields must stay.
type announcement struct {
	Sweep sweepID
	// Version names the build.
	Version string
	// Manifest is the hash of the list of the hashes of the sweep's parts.
	Manifest string
	Over     bool
}

type report struct {
	// Worker is unique to a process, and Name is for people.
	Worker, Name string
	Slots        int
	// Problem is why it cannot play the sweep.
	Problem string
	Playing []int
	Leaving bool
}

// Scripts' strings need not be UTF-8, so text is written as bytes. The options are valid, so there is no error.
var (
	encoder, _ = cbor.EncOptions{String: cbor.StringToByteString}.EncMode()
	decoder, _ = cbor.DecOptions{
		ByteStringToString: cbor.ByteStringToStringAllowed, FieldNameByteString: cbor.FieldNameByteStringAllowed,
		MaxArrayElements: math.MaxInt32, MaxMapPairs: math.MaxInt32,
	}.DecMode()
)

func encode(message any) []byte {
	data, err := encoder.Marshal(message)
	if err != nil {
		panic(err)
	}
	return data
}

// pause waits, and reports whether the context lasted.
func pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}
