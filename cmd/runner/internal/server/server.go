// Package server puts a room on the network: its clients on WebSockets, its page, its health, its metrics and its files.
//
// Start at [Run]. One goroutine, the loop's, owns the room. Each connection has goroutines of its own, and meets the room
// only through queues, so that no client can delay a tick. Files are written on other goroutines too.
package server

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/coder/websocket"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/bindings/room"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/logbook"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/web"
)

// Config says what to serve.
type Config struct {
	Catalog *bindings.Catalog
	// Limits and MaxEntities are the catalog's, for replays.
	Limits      bindings.Limits
	MaxEntities int
	Game        bindings.GameConfig
	// DrawSeed, if set, gives the seed of each later game.
	DrawSeed func() uint64
	// HasDefaultSeed is set for a dedicated server whose owner has not chosen one.
	HasDefaultSeed bool
	// Record, Save and Load are paths, or empty. The game is saved when the server stops, and unless Autosave is
	// zero, that often. If Load is the same as Save, it need not exist yet.
	Record, Save, Load string
	Autosave           time.Duration
	// MaxAway, if more than zero, is how many players may be away before newcomers are refused.
	MaxAway int
	// Token makes it a playground, which reloads features and gives designer powers to whoever has the
	// token. Without one it is a dedicated server.
	Token string
	Addr  string
	// Hosts and Origins are allowed beside the server's own.
	Hosts, Origins []string
	// TLSCert and TLSKey are both paths, or both empty. MetricsAddr is empty for no metrics.
	TLSCert, TLSKey string
	MetricsAddr     string

	// Auth and Verify are the room's. Auth is not empty.
	Auth   room.Auth
	Verify func(credential string) (account string, err error)
	// ProfileStore is a path, the URL of a database, or empty for the default. ProfileBackup is a path, or empty.
	ProfileStore, ProfileBackup string

	Log *logbook.Book
}

func (c *Config) isPlayground() bool { return c.Token != "" }

const (
	maxConnections = 256
	// closeTime is how long clients get to hear that the server is stopping.
	closeTime = 2 * time.Second
)

// server is the HTTP side of a room.
type server struct {
	config *Config
	loop   *loop
	// running ends when the server begins to stop.
	running context.Context
	// connections holds a value for each open WebSocket.
	connections chan struct{}
}

// Run serves until the context ends. It calls ready with the URL once clients can connect.
func Run(ctx context.Context, config Config, ready func(url string)) error {
	guard, err := newGuard(&config)
	if err != nil {
		return err
	}
	problems := make(problems, 16)
	ports, err := openListeners(&config, problems.add)
	if err != nil {
		return err
	}
	defer ports.close()
	profiles, err := openProfileStore(ctx, &config, ports.isPublic(), problems.add)
	if err != nil {
		return err
	}
	loop, err := openLoop(&config, profiles, ports.meter, problems)
	if err == nil {
		err = serve(ctx, loop, ports, guard, ready)
	}
	return errors.Join(err, profiles.close())
}

// serve runs a loop behind its ports until the context ends, and closes it.
func serve(ctx context.Context, loop *loop, ports *listeners, guard *guard, ready func(url string)) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	// The connections end after the loop, or it could take their players for away, when it is the server that stops.
	running, disconnect := context.WithCancel(context.Background())
	s := &server{config: loop.config, loop: loop, running: running, connections: make(chan struct{}, maxConnections)}
	httpServer := newHTTPServer(guard.wrap(s.routes()))
	served := make(chan error, 1)
	go func() {
		served <- httpServer.Serve(ports.game)
		stop()
	}()
	if ports.meter != nil {
		ports.meter.countClients(func() int { return len(s.connections) })
		metricsServer := newHTTPServer(ports.meter.handler())
		defer metricsServer.Close()
		go func() { _ = metricsServer.Serve(ports.metrics) }() // the game goes on without it
		s.config.Log.Info("metrics are at http://%s/metrics", reachableAddr(ports.metrics))
	}
	ready(pageURL(ports.game, s.config))

	err := loop.run(ctx)
	disconnect()
	_ = httpServer.Close() // it only reports the listener's last error
	err = errors.Join(err, loop.close())
	s.waitForConnections()
	serveErr := <-served
	if err == nil && !errors.Is(serveErr, http.ErrServerClosed) {
		return fmt.Errorf("cannot go on serving: %w", serveErr)
	}
	return err
}

func (s *server) routes() http.Handler {
	routes := http.NewServeMux()
	routes.HandleFunc("GET /ws", s.connect)
	routes.HandleFunc("GET /health", s.getHealth)
	routes.HandleFunc("GET /assets/", s.getAsset)
	routes.HandleFunc("GET /favicon.ico", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusNoContent) })
	if s.config.isPlayground() {
		routes.HandleFunc("GET /recording", s.forDesigners(s.getRecording))
		routes.HandleFunc("GET /save", s.forDesigners(s.getSave))
		routes.HandleFunc("POST /save", s.forDesigners(s.postSave))
	}
	routes.Handle("GET /", web.Handler())
	return routes
}

// connect serves one WebSocket, until it ends.
func (s *server) connect(w http.ResponseWriter, r *http.Request) {
	select {
	case s.connections <- struct{}{}:
		defer func() { <-s.connections }()
	default:
		why := fmt.Sprintf("the server has its limit of %d connections; try again later", maxConnections)
		http.Error(w, why, http.StatusServiceUnavailable)
		return
	}
	// The guard has checked the origin.
	socket, err := websocket.Accept(w, r, &websocket.AcceptOptions{InsecureSkipVerify: true})
	if err != nil {
		return // Accept has told the client why
	}
	newConnection(socket, &s.loop.mail).serve(s.running, s.loop.room)
}

// waitForConnections takes every place, and so returns once all connections have ended, or after closeTime.
func (s *server) waitForConnections() {
	deadline := time.After(closeTime)
	for range cap(s.connections) {
		select {
		case s.connections <- struct{}{}:
		case <-deadline:
			return
		}
	}
}
