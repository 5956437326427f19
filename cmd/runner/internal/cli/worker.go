package cli

import (
	"os"
	"time"

	"github.com/lyrebird/lyrebird/cmd/runner/internal/cluster"
)

// natsFlags say how to get into the server that --nats names.
type natsFlags struct {
	Wait    span   `default:"30s" placeholder:"TIME" help:"How long to wait for the server, and a sweep for workers; 0 means no limit (30s)."`
	Creds   string `env:"NATS_CREDS" placeholder:"FILE" help:"A user's credentials file."`
	NKey    string `name:"nkey" env:"NATS_NKEY" placeholder:"FILE" help:"A file with a user's NKey seed."`
	TLSCert string `name:"tlscert" env:"NATS_CERT" placeholder:"FILE" help:"A TLS client certificate."`
	TLSKey  string `name:"tlskey" env:"NATS_KEY" placeholder:"FILE" help:"The key of that certificate."`
	TLSCA   string `name:"tlsca" env:"NATS_CA" placeholder:"FILE" help:"The authority that signed the server's certificate."`
}

// natsURL is a flag for the address of a NATS server, which may hold a secret.
type natsURL string

func (u *natsURL) UnmarshalText(text []byte) error {
	*u = natsURL(text)
	return cluster.Server{URL: string(text)}.Check()
}

func (f *natsFlags) server(url natsURL) cluster.Server {
	return cluster.Server{
		URL:      string(url),
		User:     os.Getenv("NATS_USER"),
		Password: os.Getenv("NATS_PASSWORD"),
		Token:    os.Getenv("NATS_TOKEN"),
		Creds:    f.Creds,
		NKey:     f.NKey,
		Cert:     f.TLSCert,
		Key:      f.TLSKey,
		CA:       f.TLSCA,
		Wait:     time.Duration(f.Wait),
	}
}

type workerCommand struct {
	NATS   natsURL   `name:"nats" required:"" placeholder:"URL" help:"The NATS server that sweeps use."`
	Jobs   jobs      `placeholder:"N" help:"How many jobs to play at once (one for each core)."`
	Access natsFlags `embed:"" group:"NATS"`
}

func (*workerCommand) Help() string {
	return `It serves each "runner sweep --nats URL" until it is stopped, and needs no features of its own. ` +
		`It refuses a sweep of another build, or with higher limits than its own. ` +
		`A user or token goes in the URL, or in NATS_USER and NATS_PASSWORD, or NATS_TOKEN.

Examples:

  runner worker --nats nats://127.0.0.1:4222
  runner worker --nats tls://127.0.0.1:4222 --creds team.creds --jobs 4`
}

func (c *workerCommand) Run(in *invocation) error {
	ctx, stop := in.untilSignal()
	defer stop()
	collectLessOften()
	worker, err := cluster.SweepWorker(in.config(), c.Jobs.orCores(), func(text string) { in.log.Info("%s", text) })
	if err != nil {
		return err
	}
	return worker.Serve(ctx, c.Access.server(c.NATS))
}
