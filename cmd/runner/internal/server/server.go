// Package server plays a game for clients that speak the protocol of docs/protocol.md.
//
// One goroutine, the room's, owns the game. Each client has goroutines of its own for its socket, and meets
// the room only through queues, so that no client can delay a tick.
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

const (
	mostClients = 256
	// farewell is how long clients get to hear that the server is stopping.
	farewell = 2 * time.Second
)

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
	r := newRoom(config)
	if err := r.open(); err != nil {
		return err
	}

	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	s := &server{room: r, stopping: ctx, places: make(chan struct{}, mostClients)}
	routes := http.NewServeMux()
	routes.HandleFunc("GET /ws", s.connect)
	routes.HandleFunc("GET /health", s.health)
	routes.HandleFunc("GET /favicon.ico", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusNoContent) })
	if r.isPlayground() {
		routes.HandleFunc("GET /recording", s.forDesigners(s.getRecording))
		routes.HandleFunc("GET /save", s.forDesigners(s.getSave))
		routes.HandleFunc("POST /save", s.forDesigners(s.postSave))
	}
	routes.Handle("GET /", web.Handler())
	front := &http.Server{
		Handler: guard.wrap(routes), ReadHeaderTimeout: 5 * time.Second, IdleTimeout: time.Minute, MaxHeaderBytes: 64 << 10,
		ErrorLog: log.New(io.Discard, "", 0), // a visitor's bad request is not the owner's problem
	}
	failed := make(chan error, 1)
	go func() {
		failed <- front.Serve(listener)
		cancel()
	}()
	ready(pageURL(listener.Addr().(*net.TCPAddr), config.Token))

	err = r.run(ctx)
	cancel()
	_ = front.Close() // it only reports the listener's last error
	err = errors.Join(err, r.close())
	s.waitForClients()
	if cause := <-failed; err == nil && !errors.Is(cause, http.ErrServerClosed) {
		err = fmt.Errorf("cannot go on serving: %w", cause)
	}
	return err
}

func listen(addr string) (net.Listener, error) {
	const inUseOnWindows = syscall.Errno(10048)
	listener, err := net.Listen("tcp", addr)
	if err == nil {
		return listener, nil
	}
	host, _, _ := net.SplitHostPort(addr)
	if errors.Is(err, syscall.EADDRINUSE) || errors.Is(err, inUseOnWindows) {
		return nil, fmt.Errorf("cannot listen on %s: the port is in use, perhaps by another runner; stop that, or give --addr %s for a free port", addr, net.JoinHostPort(host, "0"))
	}
	return nil, fmt.Errorf("cannot listen on %s: %w; give --addr an address of this machine, such as 127.0.0.1:7420", addr, errors.Unwrap(err))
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

// server is the HTTP side of a room.
type server struct {
	room     *room
	stopping context.Context
	// places holds a value for each open connection.
	places chan struct{}
}

func (s *server) connect(w http.ResponseWriter, r *http.Request) {
	select {
	case s.places <- struct{}{}:
		defer func() { <-s.places }()
	default:
		http.Error(w, fmt.Sprintf("the server has its limit of %d connections; try again later", mostClients), http.StatusServiceUnavailable)
		return
	}
	// The guard has checked the origin. If the handshake fails, Accept has said why.
	if socket, err := websocket.Accept(w, r, &websocket.AcceptOptions{InsecureSkipVerify: true}); err == nil {
		newClient(socket).serve(s.stopping, s.room.config.Token, s.room.inbox)
	}
}

func (s *server) waitForClients() {
	deadline := time.After(farewell)
	for range mostClients {
		select {
		case s.places <- struct{}{}:
		case <-deadline:
			return
		}
	}
}
