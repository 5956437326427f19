package cluster_test

import (
	"bytes"
	"io"
	"net"
	"testing"
	"time"

	"github.com/lyrebird/lyrebird/cmd/runner/internal/cluster"
)

// muffle relays one connection to a server, and passes on nothing from the client's first mention of a subject.
func muffle(t *testing.T, b *broker, subject string) (address string) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	server, err := net.Dial("tcp", b.address())
	must(t, err)
	t.Cleanup(func() {
		_ = listener.Close()
		_ = server.Close()
	})
	go func() {
		client, err := listener.Accept()
		if err != nil {
			return
		}
		defer client.Close()
		go func() { _, _ = io.Copy(client, server) }()
		var sent bytes.Buffer
		for !bytes.Contains(sent.Bytes(), []byte(subject)) {
			if _, err := io.CopyN(io.MultiWriter(&sent, server), client, 1); err != nil {
				return
			}
		}
		_, _ = io.Copy(io.Discard, client)
	}()
	return listener.Addr().String()
}

func TestASweepGivesUpOnASilentServer(t *testing.T) {
	t.Parallel()
	b := newBroker(t)
	var sweeps []func() error
	for _, subject := range []string{"PUB $JS.API.INFO", "PUB $O.", "PUB lyrebird."} {
		server := cluster.Server{URL: muffle(t, b, subject), Wait: time.Millisecond}
		sweeps = append(sweeps, dispatch(t.Context(), server, nil, 1))
	}
	for _, wait := range sweeps {
		wantError(t, wait(), "gave up after 1ms", "it does not answer")
	}
}
