package server

import (
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/VictoriaMetrics/metrics"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/bindings/room"
)

// sampleInterval is how often the loop copies the room's figures to the meter.
const sampleInterval = 250 * time.Millisecond

// tickBuckets are in seconds. Two of them are the length of a tick at 60 and at 30 a second.
var tickBuckets = []float64{0.0001, 0.00025, 0.0005, 0.001, 0.002, 0.004, 0.008, 0.0167, 0.0333, 0.1, 0.25, 1}

// labelEscaper writes the only escapes that Prometheus knows. A feature is named by its folder, and one bad line fails a scrape.
var labelEscaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`)

// meter has the server's metrics for Prometheus. The loop puts its figures here, so a scrape never waits for the game.
// docs/hosting.md lists them.
type meter struct {
	set   *metrics.Set
	ticks *metrics.PrometheusHistogram

	// The rest belongs to the loop's goroutine. game is the live one, and counted is its script time that the set has.
	game    *bindings.Game
	counted map[string]time.Duration
}

func newMeter() *meter {
	metrics.ExposeMetadata(true) // for the TYPE lines
	set := metrics.NewSet()
	return &meter{set: set, ticks: set.NewPrometheusHistogramExt("lyrebird_tick_seconds", tickBuckets)}
}

func (m *meter) handler() http.Handler {
	routes := http.NewServeMux()
	routes.HandleFunc("GET /metrics", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/plain; version=0.0.4; charset=utf-8")
		m.set.WritePrometheus(w)
	})
	return routes
}

func (m *meter) addTick(took time.Duration) { m.ticks.Update(took.Seconds()) }

// countClients has each scrape ask how many there are.
func (m *meter) countClients(count func() int) {
	m.set.NewGauge("lyrebird_clients", func() float64 { return float64(count()) })
}

// follow takes the last figures of the live game, and goes on with the one that replaces it.
func (m *meter) follow(next *bindings.Game) {
	m.sampleScripts()
	m.game = next
	m.counted = next.ScriptTime()
	next.StartProfile()
}

func (m *meter) sample(r *room.Room) {
	m.sampleScripts()
	all, away := r.Players()
	m.set.GetOrCreateGauge("lyrebird_players", nil).Set(float64(all - away))
	m.set.GetOrCreateGauge("lyrebird_players_away", nil).Set(float64(away))

	stats := r.ProfileStats()
	m.set.GetOrCreateCounter("lyrebird_profile_writes_total").Set(stats.Writes)
	m.set.GetOrCreateCounter("lyrebird_profile_write_failures_total").Set(stats.Failures)
	m.set.GetOrCreateGauge("lyrebird_profiles_unwritten", nil).Set(float64(stats.Unwritten))
}

func (m *meter) sampleScripts() {
	if m.game == nil {
		return
	}
	now := m.game.ScriptTime()
	for feature, total := range now {
		label := labelEscaper.Replace(strings.ToValidUTF8(feature, "?"))
		counter := m.set.GetOrCreateFloatCounter(`lyrebird_script_seconds_total{feature="` + label + `"}`)
		counter.Add((total - m.counted[feature]).Seconds())
	}
	m.counted = now
}

// countBytes returns a listener that counts all that crosses its connections.
func (m *meter) countBytes(listener net.Listener) net.Listener {
	return &countingListener{
		Listener: listener,
		sent:     m.set.NewCounter("lyrebird_sent_bytes_total"),
		received: m.set.NewCounter("lyrebird_received_bytes_total"),
	}
}

type countingListener struct {
	net.Listener
	sent, received *metrics.Counter
}

func (l *countingListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	return &countingConn{Conn: conn, listener: l}, nil
}

type countingConn struct {
	net.Conn
	listener *countingListener
}

func (c *countingConn) Read(data []byte) (int, error) {
	n, err := c.Conn.Read(data)
	c.listener.received.Add(n)
	return n, err
}

func (c *countingConn) Write(data []byte) (int, error) {
	n, err := c.Conn.Write(data)
	c.listener.sent.Add(n)
	return n, err
}
