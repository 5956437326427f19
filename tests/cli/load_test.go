package cli_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"
)

const crowd = `
define.experience("crowd", { based_on = "arena:arena", max_players = 66, args = { bots = 0 } })
return { depends = { arena = "*" } }`

// load has 64 players run, turn and fight for some ticks, beside one who never reads and one who sends
// garbage. Each of the 64 must hear of every tick. It returns the ticks a second, and the longest wait for one.
func load(t testing.TB, ticks int) (pace float64, longest time.Duration) {
	h := hostGame(t, map[string]string{"features/crowd/feature.lua": crowd}, "serve")
	var players []*visitor
	for i := range 64 {
		players = append(players, h.dial())
		players[i].say(`{"type":"hello","version":1}`)
		players[i].say(fmt.Sprintf(`{"type":"join","name":"Player %d"}`, i))
		players[i].say(`{"type":"key","key":"W","down":true}`)
		players[i].say(`{"type":"key","key":"MouseLeft","down":true}`)
	}
	deaf, vandal := h.dial(), h.dial()
	deaf.say(`{"type":"hello","version":1}`)
	deaf.say(`{"type":"join","name":"Deaf"}`)
	vandal.say(`{"type":"hello","version":1}`)

	var all sync.WaitGroup
	complaints := 0
	all.Go(func() {
		random, garbage := rand.NewChaCha8([32]byte{}), make([]byte, 2000)
		follow(t, vandal, ticks, func(int) {
			_, _ = random.Read(garbage)
			_ = vandal.socket.Write(t.Context(), websocket.MessageText, bytes.ToValidUTF8(garbage, []byte("?")))
		}, func(text []byte) { complaints += bytes.Count(text, []byte(`"code":"malformed"`)) })
	})
	var began, last time.Time
	const warmUp = 60
	for i, v := range players {
		all.Go(func() {
			follow(t, v, ticks, func(n int) {
				_ = v.socket.Write(t.Context(), websocket.MessageText, fmt.Appendf(nil, `{"type":"aim","yaw":%d,"pitch":0}`, 5*i+n))
				if i == 0 && n == warmUp {
					began, last = time.Now(), time.Now()
				} else if i == 0 && n > warmUp {
					longest, last = max(longest, time.Since(last)), time.Now()
				}
			}, func(text []byte) {
				if bytes.HasPrefix(text, []byte(`{"type":"error"`)) {
					t.Errorf("player %d: %s", i, text)
				}
			})
		})
	}
	all.Wait()
	if report := h.health(); report["players"] != 65.0 || report["clients"] != 65.0 || complaints < ticks/2 {
		t.Errorf("the server has %v, and made %d complaints; it should have dropped only the client that never reads", report, complaints)
	}
	return float64(ticks-warmUp) / last.Sub(began).Seconds(), longest
}

// follow reads some ticks, which must have no gap, and acts after each. Other messages go to hear.
func follow(t testing.TB, v *visitor, ticks int, act func(n int), hear func([]byte)) {
	var buffer bytes.Buffer
	for n, previous := 1, 0; n <= ticks; {
		_, reader, err := v.socket.Reader(t.Context())
		buffer.Reset()
		if err == nil {
			_, err = buffer.ReadFrom(reader)
		}
		if err != nil {
			t.Error(err)
			return
		}
		var tick int
		if _, err := fmt.Sscanf(string(buffer.Bytes()[:min(40, buffer.Len())]), `{"type":"tick","tick":%d`, &tick); err != nil {
			hear(buffer.Bytes())
			continue
		}
		if previous != 0 && tick != previous+1 {
			t.Errorf("tick %d follows %d", tick, previous)
		}
		act(n)
		n, previous = n+1, tick
	}
}

// loadTicks outlasts the time that a client which never reads is given.
const loadTicks = 900

func TestSixtyFourClientsHearOfEveryTick(t *testing.T) {
	pace, longest := load(t, loadTicks)
	t.Logf("%.1f ticks a second; the longest wait was %v", pace, longest)
}

func BenchmarkSixtyFourClients(b *testing.B) {
	for b.Loop() {
		pace, longest := load(b, loadTicks)
		b.ReportMetric(pace/60, "of-real-time")
		b.ReportMetric(longest.Seconds()*60, "longest-wait/tick")
	}
}
