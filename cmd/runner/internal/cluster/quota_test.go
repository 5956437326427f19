package cluster_test

import (
	"bytes"
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/lyrebird/lyrebird/cmd/runner/internal/cluster"
)

// newAccount starts a server whose one account demands sizes, and has some more limits.
func newAccount(t *testing.T, limits string) (*broker, cluster.Server) {
	b := newBroker(t, configured(t, fmt.Sprintf(`max_payload: 16KB
		accounts { small { users: [{user: ann, password: s3cret}], jetstream: { max_bytes_required: true, %s } } }`, limits)))
	server := b.server()
	server.User, server.Password = "ann", "s3cret"
	return b, server
}

func login(t *testing.T, server cluster.Server) *nats.Conn {
	conn, err := nats.Connect(server.URL, nats.UserInfo(server.User, server.Password))
	must(t, err)
	t.Cleanup(conn.Close)
	return conn
}

// whenFull returns a context that ends once the server has turned a message away for want of room.
func whenFull(ctx context.Context, t *testing.T, server cluster.Server) context.Context {
	ctx, full := context.WithCancel(ctx)
	t.Cleanup(full)
	conn := login(t, server)
	_, err := conn.Subscribe("_INBOX.*.*", func(answer *nats.Msg) {
		if bytes.Contains(answer.Data, []byte("maximum bytes exceeded")) {
			full()
		}
	})
	must(t, err)
	must(t, conn.Flush())
	return ctx
}

func TestResultsLargerThanTheQuotaArriveWhole(t *testing.T) {
	t.Parallel()
	const count, labelSize, streamSize = 100, 2000, 128 << 10
	answer := func(id int) []byte {
		if id%40 == 0 {
			return bytes.Repeat(fmt.Append(nil, id), 200_000)
		}
		return fmt.Append(nil, id)
	}
	for _, limits := range []string{"max_file: 140KB", "max_file: 1GB, disk_max_stream_bytes: 200KB"} {
		b, server := newAccount(t, limits)
		ctx, cancel := context.WithTimeout(t.Context(), patience)
		full := whenFull(ctx, t, server)
		// No job ends until the sweep has stopped reading, which it does on hearing of the worker.
		stopped, stop := context.WithCancel(ctx)
		play := func(_ context.Context, task cluster.Task) ([]byte, error) {
			<-stopped.Done()
			return answer(task.ID), nil
		}
		open := func([][]byte) (cluster.Player, error) { return play, nil }
		// So many slots could take more jobs at once than the stream holds.
		employ(t, server, cluster.Worker{Slots: count, Say: func(string) {}, Open: open})
		drawn, delivered := 0, 0
		err := cluster.Dispatch(ctx, server, cluster.Batch{
			Say: func(text string) {
				if strings.Contains(text, "has joined") {
					stop()
					<-full.Done()
				}
			},
			Tasks: func(yield func(cluster.Task) bool) {
				for drawn < count && yield(cluster.Task{ID: drawn, Label: strings.Repeat("x", labelSize)}) {
					drawn++
				}
			},
			Deliver: func(task cluster.Task, data []byte) error {
				if (drawn-delivered)*labelSize > streamSize/2 {
					return fmt.Errorf("%d open jobs leave results too little room", drawn-delivered)
				}
				if !bytes.Equal(data, answer(task.ID)) {
					return fmt.Errorf("the result of %d is wrong", task.ID)
				}
				delivered++
				return nil
			},
		})
		stop()
		cancel()
		if err != nil || delivered != count {
			t.Errorf("with %s, got %d results and %v", limits, delivered, err)
		}
		b.wantEmpty()
	}
}

func TestASweepWithinItsQuotaOutlivesARestart(t *testing.T) {
	t.Parallel()
	b, server := newAccount(t, "max_file: 400KB")
	wait := dispatch(t.Context(), server, make([]byte, 200<<10), 1)
	eventually(t, "the stream and the bucket", func() bool { return b.streams() == 2 })
	b.restart(false)
	employ(t, server, echo("1", nil))
	must(t, wait())
}

func TestExpiredFeaturesAreStoredAgainInTheSameRoom(t *testing.T) {
	t.Parallel()
	b, server := newAccount(t, "max_file: 400KB")
	wait := dispatch(t.Context(), server, make([]byte, 200<<10), 1)
	eventually(t, "the stream and the bucket", func() bool { return b.streams() == 2 })
	js, err := jetstream.New(login(t, server))
	must(t, err)
	store, err := js.ObjectStore(t.Context(), <-js.ObjectStoreNames(t.Context()).Name())
	must(t, err)
	objects, err := store.List(t.Context())
	must(t, err)
	must(t, store.Delete(t.Context(), objects[0].Name)) // the oldest
	employ(t, server, echo("1", nil))
	must(t, wait())
}

func TestTooSmallAQuotaGivesTheServersRefusal(t *testing.T) {
	t.Parallel()
	b, server := newAccount(t, "max_file: 100KB")
	server.Wait = time.Millisecond
	small, large := dispatch(t.Context(), server, nil, 1), dispatch(t.Context(), server, make([]byte, 200<<10), 1)
	failures := []error{small(), large()}
	wantError(t, failures[0], "making a stream of 131072 bytes", "insufficient storage resources")
	wantError(t, failures[1], "bytes for the features", "insufficient storage resources")
	wantError(t, failures[1], "gave up after 1ms", "this account's limits")
	b.wantEmpty()
}
