package server

import (
	"fmt"
	"net/http"
	"sync"
	"time"

	"github.com/lyrebird/lyrebird/bindings/room"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/jsonl"
)

// stallTime is how long the loop may be silent before it counts as stuck.
const stallTime = 10 * time.Second

// health is the room's figures as the loop last saw them, so that /health can answer while the loop is stuck.
type health struct {
	mutex   sync.Mutex
	figures figures
	at      time.Time
	// isDebugged is set while a debugger has stopped the game, which is no stall.
	isDebugged bool
}

// figures is zero while there is no game. Players includes those who are away.
type figures struct {
	experience    string
	tick          int64
	players, away int
}

// read is for the loop's goroutine.
func (h *health) read(r *room.Room) {
	var now figures
	if game := r.Game(); game != nil {
		now.experience = game.World().Experience().ID
		now.tick = game.World().Tick()
		now.players, now.away = r.Players()
	}
	h.mutex.Lock()
	defer h.mutex.Unlock()
	h.figures = now
	h.at = time.Now()
}

func (h *health) setDebugged(is bool) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	h.isDebugged = is
	h.at = time.Now()
}

func (h *health) get() (last figures, age time.Duration) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if h.isDebugged {
		return h.figures, 0
	}
	return h.figures, time.Since(h.at)
}

// getHealth answers with the status 503 if the loop is stuck.
func (s *server) getHealth(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	last, age := s.loop.health.get()
	verdict := "ok"
	if age > stallTime {
		verdict = "stalled"
		w.WriteHeader(http.StatusServiceUnavailable)
	} else if last.experience == "" {
		verdict = "idle"
	}
	_, _ = fmt.Fprintf(w, "%s\n", jsonl.Encode(jsonl.Object{
		"status", verdict,
		"experience", last.experience,
		"tick", last.tick,
		"players", last.players,
		"away", last.away,
		"clients", len(s.connections),
	}))
}
