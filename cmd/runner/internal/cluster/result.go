package cluster

import (
	"crypto/rand"
	"slices"
)

// result is the outcome of a job: an error, or data.
type result struct {
	Error string
	Data  []byte
}

// piece is a part of an encoded result. The sweep takes each off the server as it comes, so that a result of any size
// passes through a stream of any size.
type piece struct {
	Job int
	// Attempt tells apart the results of a job that was played twice.
	Attempt      string
	Index, Count int
	Data         []byte
}

// pieces encodes a result, and splits it into pieces of at most size bytes.
func (r result) pieces(job, size int) (pieces []piece) {
	attempt := rand.Text()
	chunks := slices.Collect(slices.Chunk(encode(r), size))
	for i, chunk := range chunks {
		pieces = append(pieces, piece{Job: job, Attempt: attempt, Index: i, Count: len(chunks), Data: chunk})
	}
	return pieces
}

// assembly holds the pieces of one job's unfinished results, by attempt and index.
type assembly map[string]map[int][]byte

// add takes pieces in any order and any number of times, and returns a result once it is whole and can be read.
func (a assembly) add(p piece) (r result, whole bool) {
	if a[p.Attempt] == nil {
		a[p.Attempt] = map[int][]byte{}
	}
	chunks := a[p.Attempt]
	chunks[p.Index] = p.Data
	if len(chunks) < p.Count {
		return r, false
	}
	delete(a, p.Attempt)
	var data []byte
	for i := range p.Count {
		data = append(data, chunks[i]...)
	}
	err := decoder.Unmarshal(data, &r)
	return r, err == nil
}
