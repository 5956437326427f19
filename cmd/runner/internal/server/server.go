// Package server puts a room on the network: its clients on WebSockets, its page, its health and its files.
//
// Start at [Run]. One goroutine, the loop's, owns the room. Each connection has goroutines of its own, and meets the room
// only through queues, so that no client can delay a tick. Files are written on other goroutines too.
package server

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"strconv"
	"syscall"
	"time"

	"github.com/coder/websocket"

	"github.com/lyrebird/lyrebird/bindings"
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
	Log            *logbook.Book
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
	listener, err := listen(config.Addr)
	if err != nil {
		return err
	}
	defer listener.Close()
	loop, err := openLoop(&config)
	if err != nil {
		return err
	}

	ctx, stop := context.WithCancel(ctx)
	defer stop()
	s := &server{config: &config, loop: loop, running: ctx, connections: make(chan struct{}, maxConnections)}
	httpServer := &http.Server{
		Handler:           guard.wrap(s.routes()),
		ReadHeaderTimeout: 5 * time.Second,
		IdleTimeout:       time.Minute,
		MaxHeaderBytes:    64 << 10,
		ErrorLog:          log.New(io.Discard, "", 0), // a visitor's bad request is not the owner's problem
	}
	served := make(chan error, 1)
	go func() {
		served <- httpServer.Serve(listener)
		stop()
	}()
	ready(pageURL(listener.Addr().(*net.TCPAddr), config.Token))

	err = loop.run(ctx)
	stop()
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

func listen(addr string) (net.Listener, error) {
	listener, err := net.Listen("tcp", addr)
	if err == nil {
		return listener, nil
	}
	const inUseOnWindows = syscall.Errno(10048)
	if errors.Is(err, syscall.EADDRINUSE) || errors.Is(err, inUseOnWindows) {
		host, _, _ := net.SplitHostPort(addr)
		const why = "cannot listen on %s: the port is in use, perhaps by another runner; stop that, or give --addr %s for a free port"
		return nil, fmt.Errorf(why, addr, net.JoinHostPort(host, "0"))
	}
	const why = "cannot listen on %s: %w; give --addr an address of this machine, such as 127.0.0.1:7420"
	return nil, fmt.Errorf(why, addr, errors.Unwrap(err))
}

func pageURL(addr *net.TCPAddr, token string) string {
	host := addr.IP.String()
	if addr.IP.IsUnspecified() {
		host = "127.0.0.1"
	}
	url := "http://" + net.JoinHostPort(host, strconv.Itoa(addr.Port)) + "/"
	if token != "" {
		url += "?token=" + token
	}
	return url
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
	newConnection(socket).serve(s.running, s.loop.room)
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
