package cluster_test

import (
	"context"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"github.com/nats-io/nkeys"

	"github.com/lyrebird/lyrebird/cmd/runner/internal/cluster"
)

// patience only keeps a broken test from hanging.
const patience = time.Minute

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for start := time.Now(); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Since(start) > patience {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Fatalf("got the error %v, want one with %q", err, part)
		}
	}
}

// broker is a real NATS server on loopback. It is slow to compile, so no other package may import it.
type broker struct {
	t       *testing.T
	options server.Options
	running *server.Server
}

func newBroker(t *testing.T, changes ...func(*server.Options)) *broker {
	t.Helper()
	b := &broker{t: t}
	b.options = server.Options{Host: "127.0.0.1", Port: server.RANDOM_PORT, JetStream: true, StoreDir: t.TempDir(), NoSigs: true}
	for _, change := range changes {
		change(&b.options)
	}
	b.start()
	b.options.Port = b.running.Addr().(*net.TCPAddr).Port
	t.Cleanup(b.stop)
	return b
}

// configured returns the change that applies the text of a configuration file.
func configured(t *testing.T, text string) func(*server.Options) {
	return func(o *server.Options) {
		t.Helper()
		must(t, o.ProcessConfigString(text))
	}
}

func (b *broker) start() {
	var err error
	b.running, err = server.NewServer(b.options.Clone())
	must(b.t, err)
	b.running.Start()
	if !b.running.ReadyForConnections(patience) {
		b.t.Fatal("the server did not start")
	}
}

func (b *broker) stop() {
	b.running.Shutdown()
	b.running.WaitForShutdown()
}

func (b *broker) restart(wipe bool) {
	b.stop()
	if wipe {
		b.options.StoreDir = b.t.TempDir()
	}
	b.start()
}

func (b *broker) address() string { return fmt.Sprintf("127.0.0.1:%d", b.options.Port) }

func (b *broker) server() cluster.Server {
	return cluster.Server{URL: "nats://" + b.address(), Wait: patience}
}

func (b *broker) streams() int {
	info, err := b.running.Jsz(nil)
	must(b.t, err)
	return info.Streams
}

func (b *broker) wantEmpty() {
	b.t.Helper()
	if n := b.streams(); n != 0 {
		b.t.Errorf("%d streams are left on the server", n)
	}
}

func TestCredentials(t *testing.T) {
	t.Parallel()
	pair, err := nkeys.CreateUser()
	must(t, err)
	public, _ := pair.PublicKey()
	seed, _ := pair.Seed()
	seedFile := filepath.Join(t.TempDir(), "user.nk")
	must(t, os.WriteFile(seedFile, seed, 0o600))
	users := newBroker(t, func(o *server.Options) {
		o.Users, o.Nkeys = []*server.User{{Username: "ann", Password: "s3cret"}}, []*server.NkeyUser{{Nkey: public}}
	}).address()
	token := newBroker(t, func(o *server.Options) { o.Authorization = "s3cret" }).address()
	plain := newBroker(t, func(o *server.Options) { o.JetStream = false }).address()
	gone := newBroker(t)
	gone.stop()

	for i, c := range []struct {
		server cluster.Server
		want   string
	}{
		{cluster.Server{URL: "nats://ann:s3cret@" + users}, ""},
		{cluster.Server{URL: users, User: "ann", Password: "s3cret"}, ""},
		{cluster.Server{URL: users, NKey: seedFile}, ""},
		{cluster.Server{URL: "s3cret@" + token}, ""},
		{cluster.Server{URL: token, Token: "s3cret"}, ""},
		{cluster.Server{URL: "nats://ann:s3cret2@" + users}, "refused the credentials"},
		{cluster.Server{URL: token}, "refused the credentials"},
		{cluster.Server{URL: users, NKey: "s3cret"}, "cannot read the file of --nkey"},
		{cluster.Server{URL: users, Cert: seedFile}, "give both"},
		{cluster.Server{URL: users, CA: seedFile}, "cannot use the credentials"},
		{cluster.Server{URL: "tls://" + users}, "cannot set up TLS"},
		{cluster.Server{URL: plain}, "has no JetStream"},
		{cluster.Server{URL: "nats://ann:s3cret@" + gone.address(), Wait: time.Millisecond}, "cannot reach the NATS server at 127.0.0.1:"},
	} {
		var said strings.Builder
		err := cluster.Dispatch(t.Context(), c.server, cluster.Batch{Tasks: tasks(0), Say: func(text string) { said.WriteString(text) }})
		asWanted := (c.want == "") == (err == nil) && strings.Contains(fmt.Sprint(err), c.want)
		if !asWanted || strings.Contains(fmt.Sprint(err, &said), "s3cret") {
			t.Errorf("case %d said %q and gave %v, want %q and no secret", i, &said, err, c.want)
		}
	}
}

func TestMalformedURLs(t *testing.T) {
	for _, url := range []string{
		"",
		"nats://",
		"http://127.0.0.1",
		"nats://ann:s3cret/x@127.0.0.1",
		"nats://ann:1/s3cret@127.0.0.1",
		"s3cret,x@127.0.0.1",
	} {
		if err := (cluster.Server{URL: url}).Check(); err == nil || strings.Contains(err.Error(), "s3cret") {
			t.Errorf("%q gave %v", url, err)
		}
	}
}

func TestExpiredStreamsOfKilledSweepsAreRemoved(t *testing.T) {
	t.Parallel()
	b := newBroker(t)
	conn, err := nats.Connect(b.address())
	must(t, err)
	defer conn.Close()
	js, err := jetstream.New(conn)
	must(t, err)
	const short = 100 * time.Millisecond
	for name, age := range map[string]time.Duration{
		"lyrebird_sweep_OLD":     short,
		"OBJ_lyrebird_sweep_OLD": short,
		"lyrebird_sweep_NEW":     time.Hour,
		"orders":                 short,
	} {
		_, err := js.CreateStream(context.Background(), jetstream.StreamConfig{Name: name, MaxAge: age})
		must(t, err)
	}
	time.Sleep(2 * short)
	must(t, cluster.Dispatch(t.Context(), b.server(), cluster.Batch{Tasks: tasks(0)}))
	if n := b.streams(); n != 2 {
		t.Errorf("%d streams are left, want the young one and the stranger's", n)
	}
}
