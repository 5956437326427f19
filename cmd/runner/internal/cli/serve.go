package cli

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"strconv"
	"time"

	"github.com/lyrebird/lyrebird/cmd/runner/internal/server"
)

type serveCommand struct {
	gameFlags   `embed:""`
	serverFlags `embed:""`
}

func (*serveCommand) Help() string {
	return `It speaks the protocol without designer powers, reloads nothing, and answers at /health. A finished
game is followed by another on the next seed, or a fresh one under --seed random. SIGTERM or Ctrl-C stops it.

Examples:

  runner serve
  runner serve arena --addr 0.0.0.0:7420 --arg bots=0
  runner serve homestead --load world.lysave --save world.lysave
  runner serve hunt --auth secret --profile-store heroes.db --metrics-addr 127.0.0.1:9420
  runner serve hunt --addr 0.0.0.0:443 --tls-cert cert.pem --tls-key key.pem --auth jwt --auth-key login.pem`
}

func (c *serveCommand) Run(in *invocation) error {
	release := paddedHeap()
	defer release()
	config := server.Config{Game: c.config(), DrawSeed: c.Seed.forLaterGames(), HasDefaultSeed: c.Seed == nil, Autosave: time.Minute}
	return c.serve(in, config)
}

// serverFlags say where to listen, and to whom.
type serverFlags struct {
	Addr        address  `default:"127.0.0.1:7420" placeholder:"HOST:PORT" help:"Where to listen (127.0.0.1:7420). Port 0 picks a free one."`
	AllowHost   []string `placeholder:"NAME" help:"A host name by which clients may reach the server; repeatable."`
	AllowOrigin []string `placeholder:"URL" help:"Another site whose pages may connect, such as https://example.com; repeatable."`

	Record   string `placeholder:"FILE" help:"Record each game, for runner replay. A name that is taken gets a number."`
	Save     string `placeholder:"FILE" help:"Save the world here on stopping, and by --autosave. A save of another game is kept under a numbered name."`
	Load     string `placeholder:"FILE" help:"Start from this save. If it is the file of --save, it need not exist yet."`
	Autosave *span  `placeholder:"TIME" help:"How often to write --save; 0 means only on stopping (1m under serve, 0 under play)."`
	MaxAway  count  `default:"1000" placeholder:"N" help:"Refuse newcomers once a saved world keeps this many absent players; 0 means no limit (1000)."`

	Hosting hostingFlags `embed:"" group:"Accounts and hosting"`
}

func (f *serverFlags) Validate() error {
	if f.Autosave != nil && f.Save == "" {
		return errors.New("--autosave needs a file to write; add --save FILE")
	}
	return cmp.Or(checkApart(f.Record, f.Save, f.Load), f.Hosting.check(f.Record, f.Save, f.Load))
}

// serve completes a config from the flags, and serves it until a signal comes. It prints the URL once clients can connect.
func (f *serverFlags) serve(in *invocation, config server.Config) error {
	ctx, release := in.untilSignal()
	defer release()
	catalog, err := in.open()
	if err != nil {
		return err
	}
	config.Catalog = catalog
	config.Game.Debugger = in.debugger
	config.Limits = in.limits()
	config.MaxEntities = int(limit(in.MaxEntities))
	config.Log = in.log

	config.Addr = string(f.Addr)
	config.Hosts = f.AllowHost
	config.Origins = f.AllowOrigin
	config.MaxAway = int(f.MaxAway)

	if err := f.Hosting.apply(&config); err != nil {
		return err
	}

	config.Record = f.Record
	config.Save = f.Save
	config.Load = f.Load
	if f.Autosave != nil {
		config.Autosave = time.Duration(*f.Autosave)
	}
	return server.Run(ctx, config, func(url string) {
		in.out.Printf("%s\n", url)
		in.out.Flush()
	})
}

// address is a flag for where to listen. A port alone is on loopback.
type address string

func (a *address) UnmarshalText(text []byte) error {
	host, port, err := net.SplitHostPort(string(text))
	if err != nil {
		host, port = "", string(text)
	}
	if _, err := strconv.ParseUint(port, 10, 16); err != nil {
		return fmt.Errorf("expected HOST:PORT, such as 127.0.0.1:7420, not %q", text)
	}
	if host == "" {
		host = "127.0.0.1"
	}
	*a = address(net.JoinHostPort(host, port))
	return nil
}
