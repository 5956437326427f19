package store

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/lyrebird/lyrebird/bindings/account"
)

const exampleURL = "postgres://USER:PASSWORD@HOST:5432/DATABASE"

// callTime bounds each call, with its wait for a connection. It is well under leaseTime.
const callTime = 5 * time.Second

// begin starts each transaction, whatever the database's own defaults are. The time limits are the database's side of
// callTime: they free the locks of a server that has frozen or been cut off.
const begin = `BEGIN ISOLATION LEVEL READ COMMITTED;
	SET LOCAL synchronous_commit = on;
	SET LOCAL statement_timeout = '5s';
	SET LOCAL idle_in_transaction_session_timeout = '5s'`

// OpenPostgres connects to a database, and makes or migrates the tables. Later it connects again whenever it must.
func OpenPostgres(ctx context.Context, url string) (*Postgres, error) {
	config, err := parseURL(url)
	if err != nil {
		return nil, err
	}
	c := config.ConnConfig
	if c.ConnectTimeout == 0 {
		c.ConnectTimeout = callTime // the pool goes on connecting after a call has given up
	}
	p := &Postgres{
		name:   "postgres://" + c.User + "@" + net.JoinHostPort(c.Host, strconv.Itoa(int(c.Port))) + "/" + c.Database,
		server: rand.Text(),
		lease:  leaseTime,
	}
	p.pool, err = pgxpool.NewWithConfig(context.Background(), config)
	if err != nil {
		return nil, p.explain(err)
	}
	if err := p.transact(ctx, migrate); err != nil {
		go p.Close() // which takes long if the database does not answer
		if _, ok := errors.AsType[*pgconn.ConnectError](err); ok {
			return nil, fmt.Errorf("%w; check the URL and the password, and that the database is running", err)
		}
		return nil, err
	}
	return p, nil
}

// parseURL does not pass on pgx's error, which may quote a part of the password.
func parseURL(url string) (*pgxpool.Config, error) {
	// With one of these in a password, the rest of it would be taken for the host or the database, which errors name.
	_, rest, _ := strings.Cut(url, "://")
	at := strings.LastIndex(rest, "@")
	if at >= 0 && strings.ContainsAny(rest[:at], "@/?#") {
		return nil, errors.New("the URL is ambiguous; in a user or a password, write @ as %40, / as %2F, ? as %3F and # as %23")
	}
	config, err := pgxpool.ParseConfig(url)
	if fileErr, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fmt.Errorf("the URL needs a file that cannot be read: %w", fileErr)
	}
	if err != nil {
		return nil, errors.New("the URL cannot be read; write it as " + exampleURL + ", with any % as %25, and check its options")
	}
	return config, nil
}

// Close ends the connections. It releases no account.
func (p *Postgres) Close() { p.pool.Close() }

// transact runs work in one transaction, within callTime.
func (p *Postgres) transact(ctx context.Context, work func(context.Context, pgx.Tx) error) error {
	ctx, cancel := context.WithTimeout(ctx, callTime)
	defer cancel()
	err := pgx.BeginTxFunc(ctx, p.pool, pgx.TxOptions{BeginQuery: begin}, func(tx pgx.Tx) error { return work(ctx, tx) })
	return p.explain(err)
}

// explain names the database in an error that is not part of a working store's answers.
func (p *Postgres) explain(err error) error {
	if _, isStale := errors.AsType[*account.StaleError](err); isStale || err == nil {
		return err
	}
	return &databaseError{name: p.name, cause: err}
}

// databaseError is one line, where pgx has one for each way in which it has tried to connect.
type databaseError struct {
	name  string
	cause error
}

func (e *databaseError) Unwrap() error { return e.cause }

func (e *databaseError) Error() string {
	cause := e.cause
	if refusal, ok := errors.AsType[*pgconn.PgError](cause); ok {
		cause = refusal
	} else if errors.Is(cause, context.DeadlineExceeded) {
		cause = errors.New("it does not answer in time")
	} else if unreachable, ok := errors.AsType[*net.OpError](cause); ok {
		cause = unreachable
	}
	return "cannot use the profile store " + e.name + ": " + strings.Join(strings.Fields(cause.Error()), " ")
}
