package server

import (
	"fmt"
	"net/http"
	"sync"
	"time"

	"github.com/lyrebird/lyrebird/cmd/runner/internal/jsonl"
)

// stall is how long the room may be silent before it counts as stuck.
const stall = 10 * time.Second

// vitals is what the room last said of itself.
type vitals struct {
	mutex      sync.Mutex
	at         time.Time
	experience string
	tick       int64
	players    int
	away       int
}

func (s *server) health(w http.ResponseWriter, _ *http.Request) {
	v := &s.room.vitals
	v.mutex.Lock()
	at, status := v.at, "ok"
	if v.experience == "" {
		status = "idle"
	}
	report := jsonl.Object{"experience", v.experience, "tick", v.tick, "players", v.players, "away", v.away, "clients", len(s.places)}
	v.mutex.Unlock()

	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	if time.Since(at) > stall {
		status = "stalled"
		w.WriteHeader(http.StatusServiceUnavailable)
	}
	_, _ = fmt.Fprintf(w, "%s\n", jsonl.Encode(append(jsonl.Object{"status", status}, report...)))
}

func (r *room) showVitals() {
	v := &r.vitals
	v.mutex.Lock()
	defer v.mutex.Unlock()
	if v.at = time.Now(); r.game != nil {
		v.experience, v.tick, v.players = r.setup.Experience, r.game.World().Tick(), len(r.seats)
		v.away = r.countAway()
	}
}
