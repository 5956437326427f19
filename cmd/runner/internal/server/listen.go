package server

import (
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"strconv"
	"syscall"
	"time"
)

// listeners are a server's open ports.
type listeners struct {
	game net.Listener
	// metrics and meter are nil unless the config has an address for them.
	metrics net.Listener
	meter   *meter
}

// openListeners opens all the ports of a config, or none. Any goroutine may call warn, for as long as they are open.
func openListeners(config *Config, warn func(error)) (*listeners, error) {
	var secure *tls.Config
	var err error
	if config.TLSCert != "" {
		secure, err = newTLSConfig(config.TLSCert, config.TLSKey, warn)
		if err != nil {
			return nil, err
		}
	}
	l := &listeners{}
	l.game, err = listen("--addr", config.Addr)
	if err != nil {
		return nil, err
	}
	if config.MetricsAddr != "" {
		l.metrics, err = listen("--metrics-addr", config.MetricsAddr)
		if err != nil {
			l.close()
			return nil, err
		}
		l.meter = newMeter()
		l.game = l.meter.countBytes(l.game)
	}
	if secure != nil {
		l.game = tls.NewListener(l.game, secure)
	}
	return l, nil
}

func (l *listeners) close() {
	_ = l.game.Close() // its HTTP server may have closed it
	if l.metrics != nil {
		_ = l.metrics.Close()
	}
}

// isPublic reports whether other machines can reach the game.
func (l *listeners) isPublic() bool { return !l.game.Addr().(*net.TCPAddr).IP.IsLoopback() }

// listen opens the address that a flag has given.
func listen(flag, addr string) (net.Listener, error) {
	listener, err := net.Listen("tcp", addr)
	if err == nil {
		return listener, nil
	}
	const inUseOnWindows = syscall.Errno(10048)
	if errors.Is(err, syscall.EADDRINUSE) || errors.Is(err, inUseOnWindows) {
		host, _, _ := net.SplitHostPort(addr)
		const why = "cannot listen on %s: the port is in use, perhaps by another runner; stop that, or give %s %s for a free port"
		return nil, fmt.Errorf(why, addr, flag, net.JoinHostPort(host, "0"))
	}
	const why = "cannot listen on %s: %w; give %s an address of this machine, such as 127.0.0.1:7420"
	return nil, fmt.Errorf(why, addr, errors.Unwrap(err), flag)
}

func newHTTPServer(handler http.Handler) *http.Server {
	return &http.Server{
		Handler:           handler,
		ReadHeaderTimeout: 5 * time.Second, // which also bounds a TLS handshake
		IdleTimeout:       time.Minute,
		MaxHeaderBytes:    64 << 10,
		ErrorLog:          log.New(io.Discard, "", 0), // a visitor's bad request is not the owner's problem
	}
}

func pageURL(listener net.Listener, config *Config) string {
	url := "http://" + reachableAddr(listener) + "/"
	if config.TLSCert != "" {
		url = "https://" + reachableAddr(listener) + "/"
	}
	if config.Token != "" {
		url += "?token=" + config.Token
	}
	return url
}

// reachableAddr returns where this machine finds a listener.
func reachableAddr(listener net.Listener) string {
	addr := listener.Addr().(*net.TCPAddr)
	host := addr.IP.String()
	if addr.IP.IsUnspecified() {
		host = "127.0.0.1"
	}
	return net.JoinHostPort(host, strconv.Itoa(addr.Port))
}
