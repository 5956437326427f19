package cluster_test

import (
	"context"
	"errors"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/nats-io/nats-server/v2/server"

	"github.com/lyrebird/lyrebird/cmd/runner/internal/cluster"
)

// guarded is a server with the user of the manual, and one called "narrow" who has less.
type guarded struct{ *broker }

func newGuarded(t *testing.T, narrow func(*server.Permissions)) guarded {
	manual, err := os.ReadFile("../../../../docs/sweeps.md")
	must(t, err)
	config := regexp.MustCompile(`(?ms)^authorization \{.*?^\}`).Find(manual)
	if config == nil {
		t.Fatal("the manual has no authorization block")
	}
	return guarded{newBroker(t, configured(t, string(config)), func(o *server.Options) {
		full := o.Users[0]
		less := &server.Permissions{
			Publish:   &server.SubjectPermission{Allow: slices.Clone(full.Permissions.Publish.Allow)},
			Subscribe: &server.SubjectPermission{Allow: slices.Clone(full.Permissions.Subscribe.Allow)},
		}
		narrow(less)
		o.Users = append(o.Users, &server.User{Username: "narrow", Password: full.Password, Permissions: less})
	})}
}

// as waits without limit, so that only a refusal can end a sweep early.
func (g guarded) as(user string) cluster.Server {
	return cluster.Server{URL: g.address(), User: user, Password: "s3cret"}
}

func without(p *server.SubjectPermission, subject string) {
	p.Allow = slices.DeleteFunc(p.Allow, func(other string) bool { return other == subject })
}

// serve runs a worker until it fails.
func serve(t *testing.T, server cluster.Server) error {
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	return echo("1", nil).Serve(ctx, server)
}

// largePart makes the server ask its reader for flow control, and gives results of many pieces.
var largePart = make([]byte, 3<<20)

func TestTheManualsPermissionsAreEnough(t *testing.T) {
	t.Parallel()
	var listed []string
	g := newGuarded(t, func(p *server.Permissions) {
		listed = slices.Concat(p.Publish.Allow, p.Subscribe.Allow)
		without(p.Publish, "$O.>")
	})
	if got := strings.Join(listed, " "); got != "lyrebird.> $JS.> $O.> lyrebird.> _INBOX.>" {
		t.Errorf("the manual lists %s, and the tests try to do without others", got)
	}
	for _, user := range []string{"lyrebird", "narrow"} {
		dismiss := employ(t, g.as(user), echo("1", nil))
		must(t, dispatch(t.Context(), g.as("lyrebird"), largePart, 1)())
		dismiss()
	}
	g.wantEmpty()
}

func TestEachMissingPermissionGivesTheServersRefusal(t *testing.T) {
	t.Parallel()
	for refusal, narrow := range map[string]func(*server.Permissions){
		`Publish to "lyrebird.`:      func(p *server.Permissions) { without(p.Publish, "lyrebird.>") },
		`Publish to "$JS.`:           func(p *server.Permissions) { without(p.Publish, "$JS.>") },
		`Publish to "$O.`:            func(p *server.Permissions) { without(p.Publish, "$O.>") },
		`Subscription to "lyrebird.`: func(p *server.Permissions) { without(p.Subscribe, "lyrebird.>") },
		`Subscription to "_INBOX.`:   func(p *server.Permissions) { without(p.Subscribe, "_INBOX.>") },
	} {
		t.Run(refusal, func(t *testing.T) {
			g := newGuarded(t, narrow)
			want := []string{g.address() + " refused: Permissions Violation for " + refusal, "let this user publish to"}
			wantError(t, dispatch(t.Context(), g.as("narrow"), nil, 1)(), want...)
			if !strings.Contains(refusal, "$O") {
				wantError(t, serve(t, g.as("narrow")), want...)
			}
		})
	}
}

func TestAWorkerTellsTheSweepOfALateRefusal(t *testing.T) {
	t.Parallel()
	g := newGuarded(t, func(p *server.Permissions) { p.Publish.Deny = []string{"$JS.API.CONSUMER.MSG.NEXT.>"} })
	failure := make(chan error, 1)
	go func() { failure <- serve(t, g.as("narrow")) }()
	const refusal = `Permissions Violation for Publish to "$JS.API.CONSUMER.MSG.NEXT.`
	wantError(t, firstSaid(t, g.as("lyrebird"), "1", "cannot play"), refusal)
	wantError(t, <-failure, refusal)
}

func TestASweepCanDoWithoutItsChores(t *testing.T) {
	t.Parallel()
	g := newGuarded(t, func(p *server.Permissions) {
		p.Publish.Deny = []string{"$JS.API.INFO", "$JS.API.STREAM.LIST", "$JS.API.STREAM.DELETE.>", "$JS.API.CONSUMER.DELETE.>"}
	})
	employ(t, g.as("narrow"), echo("1", nil))
	must(t, dispatch(t.Context(), g.as("narrow"), []byte("part"), 3)())

	var said string
	batch := cluster.Batch{Tasks: tasks(0), Say: func(text string) { said = text }}
	must(t, cluster.Dispatch(t.Context(), g.as("narrow"), batch))
	wantError(t, errors.New(said), "cannot remove", `Permissions Violation for Publish to "$JS.API.STREAM.DELETE.`)
}

func TestALimitOnSubscriptionsIsShown(t *testing.T) {
	t.Parallel()
	b := newBroker(t, func(o *server.Options) { o.MaxSubs = 1 })
	wantError(t, dispatch(t.Context(), b.server(), nil, 1)(), "maximum subscriptions exceeded")
}
