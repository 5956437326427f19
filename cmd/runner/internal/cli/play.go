package cli

import (
	"crypto/rand"

	"github.com/lyrebird/lyrebird/cmd/runner/internal/server"
)

type playCommand struct {
	gameFlags   `embed:""`
	serverFlags `embed:""`
}

func (*playCommand) Help() string {
	return `It prints a URL to open. The token in it gives the designer's tools; others can join without it.
Without an experience, the page offers a choice.

Examples:

  runner play
  runner play arena --with my_mod
  runner play homestead --addr 0.0.0.0:7420 --auth secret
  runner play hunt --profile-store trial.db`
}

func (c *playCommand) Run(in *invocation) error {
	stopFollowing := in.followTypes()
	defer stopFollowing()
	return c.serve(in, server.Config{Game: c.config(), DrawSeed: c.Seed.forLaterGames(), Token: rand.Text()})
}
