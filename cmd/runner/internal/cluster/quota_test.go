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

func TestResultsLargerThanTheQuotaArriveWhole(t *testing.T) {
	t.Parallel()
	for _, limits := range []string{"max_file: 140KB", "max_file: 1GB, disk_max_stream_bytes: 200KB"} {
		b, server := newAccount(t, limits)
		// So many slots would take more jobs at once than the stream holds, and their labels make them large.
		const count = 100
		answer := func(id int) []byte { return bytes.Repeat(fmt.Append(nil, id), 1+id/98*200_000) }
		play := func(_ context.Context, task cluster.Task) ([]byte, error) { return answer(task.ID), nil }
		open := func([][]byte) (cluster.Player, error) { return play, nil }
		employ(t, server, cluster.Worker{Slots: 100, Say: func(string) {}, Open: open})

		delivered := 0
		ctx, cancel := context.WithTimeout(t.Context(), patience)
		err := cluster.Dispatch(ctx, server, cluster.Batch{
			Say: func(text string) { t.Log(text) },
			Tasks: func(yield func(cluster.Task) bool) {
				for id := 0; id < count && yield(cluster.Task{ID: id, Label: strings.Repeat("x", 2000)}); id++ {
				}
			},
			Deliver: func(task cluster.Task, data []byte) error {
				delivered++
				if !bytes.Equal(data, answer(task.ID)) {
					return fmt.Errorf("the result of %d is wrong", task.ID)
				}
				return nil
			},
		})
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
	conn, err := nats.Connect(server.URL, nats.UserInfo(server.User, server.Password))
	must(t, err)
	defer conn.Close()
	js, err := jetstream.New(conn)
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
