package store

import (
	"context"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/lyrebird/lyrebird/bindings/account"
)

// leaseTime is how long a server keeps an account after its last Claim or Renew, by the database's clock.
const leaseTime = 10 * time.Second

// Postgres is one server's use of a store in PostgreSQL. Make one with [OpenPostgres].
//
// Whatever locks several accounts does so in the order of their IDs, so no two servers can wait for each other.
type Postgres struct {
	pool *pgxpool.Pool
	// name says which database it is, without the password.
	name string
	// server is new at each start, since a process cannot know that an earlier one is dead.
	server string
	lease  time.Duration
}

const (
	recordColumns = `id, coalesce(secret_hash, ''), revision, profile`
	// isElsewhere is true of a row that a server other than $1 has.
	isElsewhere = `coalesce(a.server <> $1 AND a.lease_until > clock_timestamp(), false)`
)

// FindBySecret is that of [account.Store].
func (p *Postgres) FindBySecret(ctx context.Context, secretHash string) (account.Record, error) {
	const find = `SELECT ` + recordColumns + ` FROM lyrebird_accounts WHERE secret_hash = $1`
	return p.record(ctx, account.ErrUnknown, find, []byte(secretHash))
}

// Read is that of [account.Store].
func (p *Postgres) Read(ctx context.Context, ids []string) ([]account.Record, error) {
	return p.records(ctx, `SELECT `+recordColumns+` FROM lyrebird_accounts WHERE id = ANY($1)`, sortedKeys(ids))
}

// Claim is that of [account.Store].
func (p *Postgres) Claim(ctx context.Context, id, secretHash string) (account.Record, error) {
	const claim = `
		INSERT INTO lyrebird_accounts AS a (server, id, secret_hash, lease_until)
		VALUES ($1, $2, nullif($3::bytea, ''), clock_timestamp() + $4::interval)
		ON CONFLICT (id) DO UPDATE
		SET server = $1, secret_hash = coalesce(excluded.secret_hash, a.secret_hash), lease_until = clock_timestamp() + $4::interval
		WHERE NOT ` + isElsewhere + `
		RETURNING ` + recordColumns
	return p.record(ctx, account.ErrElsewhere, claim, p.server, []byte(id), []byte(secretHash), p.lease)
}

// Release is that of [account.Store].
func (p *Postgres) Release(ctx context.Context, ids []string) error {
	const release = `
		UPDATE lyrebird_accounts SET server = NULL, lease_until = NULL
		WHERE id IN (SELECT id FROM lyrebird_accounts WHERE server = $1 AND id = ANY($2) ORDER BY id FOR UPDATE)`
	return p.transact(ctx, func(ctx context.Context, tx pgx.Tx) error {
		_, err := tx.Exec(ctx, release, p.server, sortedKeys(ids))
		return err
	})
}

// Renew is that of [account.Store]. It also renews a lease that has lapsed, if no other server has used the account since.
func (p *Postgres) Renew(ctx context.Context) (held []string, err error) {
	const renew = `
		UPDATE lyrebird_accounts SET lease_until = clock_timestamp() + $2::interval
		WHERE id IN (SELECT id FROM lyrebird_accounts WHERE server = $1 ORDER BY id FOR UPDATE)
		RETURNING id, ''::bytea, revision, ''::bytea`
	records, err := p.records(ctx, renew, p.server, p.lease)
	for _, record := range records {
		held = append(held, record.ID)
	}
	return held, err
}

// Write is that of [account.Store].
func (p *Postgres) Write(ctx context.Context, changes []account.Change) error {
	// Any other server's lease has lapsed. It is ended, so that its Renew does not bring it back.
	const write = `
		UPDATE lyrebird_accounts
		SET profile = coalesce($3::bytea, ''), revision = revision + 1, written_by = $1,
			server = CASE WHEN server = $1 THEN server END, lease_until = CASE WHEN server = $1 THEN lease_until END
		WHERE id = $2`
	return p.transact(ctx, func(ctx context.Context, tx pgx.Tx) error {
		before, err := p.lock(ctx, tx, changes)
		if err != nil {
			return err
		}
		fresh, err := stillToWrite(changes, before)
		if err != nil {
			return err
		}
		var batch pgx.Batch
		for _, change := range fresh {
			batch.Queue(write, p.server, []byte(change.ID), change.Profile)
		}
		return tx.SendBatch(ctx, &batch).Close()
	})
}

// lock makes or locks the accounts of some changes, and returns them by ID. One statement does both, to keep to one order.
func (p *Postgres) lock(ctx context.Context, tx pgx.Tx, changes []account.Change) (map[string]stored, error) {
	const lock = `
		INSERT INTO lyrebird_accounts AS a (id) SELECT unnest($2::bytea[]) ORDER BY 1
		ON CONFLICT (id) DO UPDATE SET revision = a.revision
		RETURNING id, revision, profile, ` + isElsewhere + `, coalesce(written_by = $1, false)`
	var ids []string
	for _, change := range changes {
		ids = append(ids, change.ID)
	}
	rows, _ := tx.Query(ctx, lock, p.server, sortedKeys(ids)) // the rows have the error too
	accounts := map[string]stored{}
	var id []byte
	var row stored
	_, err := pgx.ForEachRow(rows, []any{&id, &row.Revision, &row.Profile, &row.isElsewhere, &row.isOwnWrite}, func() error {
		accounts[string(id)] = row
		return nil
	})
	return accounts, err
}

// record runs a statement that returns one account, and fails with ifNone if it returns none.
func (p *Postgres) record(ctx context.Context, ifNone error, statement string, args ...any) (account.Record, error) {
	records, err := p.records(ctx, statement, args...)
	if err != nil {
		return account.Record{}, err
	}
	if len(records) == 0 {
		return account.Record{}, ifNone
	}
	return records[0], nil
}

// records runs a statement that returns the recordColumns.
func (p *Postgres) records(ctx context.Context, statement string, args ...any) ([]account.Record, error) {
	var records []account.Record
	err := p.transact(ctx, func(ctx context.Context, tx pgx.Tx) (err error) {
		rows, _ := tx.Query(ctx, statement, args...) // the rows have the error too
		records, err = pgx.CollectRows(rows, scanRecord)
		return err
	})
	if err != nil {
		return nil, err
	}
	return records, nil
}

func scanRecord(row pgx.CollectableRow) (record account.Record, err error) {
	var id, secretHash []byte
	err = row.Scan(&id, &secretHash, &record.Revision, &record.Profile)
	record.ID = string(id)
	record.SecretHash = string(secretHash)
	return record, err
}

// sortedKeys returns each of some IDs once, as the table has them.
func sortedKeys(ids []string) [][]byte {
	keys := [][]byte{}
	for _, id := range slices.Compact(slices.Sorted(slices.Values(ids))) {
		keys = append(keys, []byte(id))
	}
	return keys
}
