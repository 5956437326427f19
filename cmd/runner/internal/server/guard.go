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
	usualPort, known := map[string]string{"http": ":80", "ws": ":80", "https": ":443", "wss": ":443"}[u.Scheme]
	return known && strings.TrimSuffix(u.Host, usualPort) == strings.TrimSuffix(host, usualPort)
}

func (g *guard) wrap(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name, origin, own := hostName(r.Host), strings.ToLower(r.Header.Get("Origin")), strings.ToLower(r.Host)
		switch _, notAnAddress := netip.ParseAddr(name); {
		case notAnAddress != nil && !slices.Contains(g.hosts, name):
			http.Error(w, fmt.Sprintf("this server does not answer to the name %q; use its address, or start it with --allow-host", name), http.StatusForbidden)
		case origin != "" && !isOwnOrigin(origin, own) && !slices.Contains(g.origins, origin):
			http.Error(w, fmt.Sprintf("pages of %q may not use this server; start it with --allow-origin to let them", origin), http.StatusForbidden)
		default:
			next.ServeHTTP(w, r)
		}
	})
}
