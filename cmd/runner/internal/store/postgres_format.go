package store

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

// migrations has the statements that lead from each version of the tables to the next, from none. One that has been released
// never changes. IDs and hashes are bytes, since text can hold neither a zero nor what the database's encoding lacks.
var migrations = []string{`
	CREATE TABLE lyrebird_format (version integer NOT NULL);
	INSERT INTO lyrebird_format VALUES (0);
	CREATE TABLE lyrebird_accounts (
		id          bytea PRIMARY KEY,
		secret_hash bytea UNIQUE,
		revision    bigint NOT NULL DEFAULT 0,
		profile     bytea NOT NULL DEFAULT '',
		written_by  text,
		server      text,
		lease_until timestamptz
	);
	CREATE INDEX lyrebird_accounts_server ON lyrebird_accounts (server) WHERE server IS NOT NULL`,
}

// migrationLock is the key of an advisory lock: "lyrebird" in ASCII.
const migrationLock int64 = 0x6c79726562697264

var errOtherTables = errors.New("its tables lyrebird_format and lyrebird_accounts are not as a runner makes them; " +
	"restore a backup, or give another database")

// migrate brings the tables to the latest version. Of servers that start at once, one does so while the others wait.
func migrate(ctx context.Context, tx pgx.Tx) error {
	if _, err := tx.Exec(ctx, `SELECT pg_advisory_xact_lock($1)`, migrationLock); err != nil {
		return err
	}
	version, err := readVersion(ctx, tx)
	if err != nil {
		return blameTables(err)
	}
	for ; version < len(migrations); version++ {
		if _, err := tx.Exec(ctx, migrations[version]); err != nil {
			return blameTables(err)
		}
		if _, err := tx.Exec(ctx, `UPDATE lyrebird_format SET version = $1`, version+1); err != nil {
			return err
		}
	}
	_, err = tx.Exec(ctx, `SELECT id, secret_hash, revision, profile, written_by, server, lease_until FROM lyrebird_accounts LIMIT 0`)
	return blameTables(err)
}

// readVersion returns 0 if there are no tables yet.
func readVersion(ctx context.Context, tx pgx.Tx) (int, error) {
	// This reads the catalog as a table, since to_regclass may answer from a cache that is older than the lock.
	const find = `SELECT EXISTS (SELECT FROM pg_tables WHERE tablename = 'lyrebird_format' AND schemaname = ANY(current_schemas(false)))`
	var exists bool
	if err := tx.QueryRow(ctx, find).Scan(&exists); err != nil || !exists {
		return 0, err
	}
	rows, _ := tx.Query(ctx, `SELECT version FROM lyrebird_format`) // the rows have the error too
	version, err := pgx.CollectExactlyOneRow(rows, pgx.RowTo[int])
	if err != nil {
		return 0, err
	}
	return version, checkVersion(version, len(migrations))
}

// blameTables returns errOtherTables in place of an error that shows tables of another shape.
func blameTables(err error) error {
	const noTable, noColumn, tableExists = "42P01", "42703", "42P07"
	refusal, isRefusal := errors.AsType[*pgconn.PgError](err)
	_, isOtherType := errors.AsType[pgx.ScanArgError](err)
	switch {
	case isOtherType, errors.Is(err, pgx.ErrNoRows), errors.Is(err, pgx.ErrTooManyRows):
		return errOtherTables
	case isRefusal && (refusal.Code == noTable || refusal.Code == noColumn || refusal.Code == tableExists):
		return errOtherTables
	}
	return err
}
