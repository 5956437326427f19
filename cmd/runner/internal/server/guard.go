package server

import (
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// guard keeps other sites' pages out. Such a page can reach a loopback server from its visitor's browser,
// either openly, which shows in Origin, or by pointing its own name here, which shows in Host.
type guard struct{ hosts, origins []string }

// newGuard fails if a value of --allow-host or --allow-origin is not one.
func newGuard(config *Config) (*guard, error) {
	g := &guard{hosts: []string{"localhost"}}
	for _, host := range append([]string{config.Addr}, config.Hosts...) {
		if strings.Contains(host, "/") || host == "" {
			return nil, fmt.Errorf("--allow-host %q is no host name; give one such as game.example.com", host)
		}
		g.hosts = append(g.hosts, hostName(host))
	}
	for _, origin := range config.Origins {
		u, err := url.Parse(strings.ToLower(origin))
		if err != nil || u.Scheme == "" || u.Host == "" {
			return nil, fmt.Errorf("--allow-origin %q is no origin; give one such as https://example.com", origin)
		}
		g.origins = append(g.origins, u.Scheme+"://"+u.Host)
	}
	return g, nil
}

// hostName returns a host in lower case, without its port, its brackets or a last dot.
func hostName(host string) string {
	if name, _, err := net.SplitHostPort(host); err == nil {
		host = name
	}
	return strings.ToLower(strings.Trim(host, "[]."))
}

// isOwnOrigin reports whether an origin is the host that a request was sent to. No page has the scheme ws or wss: some
// native libraries send the URL that they connect to, and may spell out a port that Host leaves unsaid.
func isOwnOrigin(origin, host string) bool {
	u, err := url.Parse(origin)
	if err != nil {
		return false
	}
	var usualPort string
	switch u.Scheme {
	case "http", "ws":
		usualPort = ":80"
	case "https", "wss":
		usualPort = ":443"
	default:
		return false
	}
	return strings.TrimSuffix(u.Host, usualPort) == strings.TrimSuffix(host, usualPort)
}

// wrap answers 403 to the requests that check refuses.
func (g *guard) wrap(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if err := g.check(r); err != nil {
			http.Error(w, err.Error(), http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r)
	})
}

func (g *guard) check(r *http.Request) error {
	// Any IP address will do, since no other site can make one its own name.
	name := hostName(r.Host)
	if _, err := netip.ParseAddr(name); err != nil && !slices.Contains(g.hosts, name) {
		return fmt.Errorf("this server does not answer to the name %q; use its address, or start it with --allow-host", name)
	}
	origin := strings.ToLower(r.Header.Get("Origin"))
	if origin == "" || isOwnOrigin(origin, strings.ToLower(r.Host)) || slices.Contains(g.origins, origin) {
		return nil
	}
	return fmt.Errorf("pages of %q may not use this server; start it with --allow-origin to let them", origin)
}
