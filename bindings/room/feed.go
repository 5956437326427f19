package room

import (
	"math"

	"github.com/lyrebird/lyrebird/bindings/internal/mirror"
	"github.com/lyrebird/lyrebird/bindings/internal/protocol"
)

// feed is what one client has been told of the world on show, and how often it wants more.
type feed struct {
	mirror.Feed
	// rate is in messages a second, or zero for one with each frame.
	rate float64
	// period numbers that of its last message. Clients of one rate have the same periods, so they share what is encoded.
	period float64
	// seq is that of its last input, or nil.
	seq *uint64
}

func newFeed(hello *protocol.Hello, isDesigner bool) feed {
	f := feed{Feed: mirror.Feed{IsDesigner: isDesigner, IsCompact: hello.Compact}}
	if hello.Rate != nil && *hello.Rate < maxFrameRate {
		f.rate = *hello.Rate
	}
	return f
}

// takeTurn reports whether a frame is the first of a period. Its time is in seconds of play.
func (f *feed) takeTurn(frameTime float64) bool {
	last := f.period
	f.period = math.Floor(frameTime * f.rate)
	return f.rate == 0 || f.period != last
}

// noteSeq follows a request that the room has carried out or refused. Either way, the client need predict it no more.
func (f *feed) noteSeq(seq *uint64) {
	if seq != nil {
		f.seq = seq
	}
}
