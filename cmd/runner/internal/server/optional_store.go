package server

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"sync"
	"syscall"

	"github.com/lyrebird/lyrebird/bindings/account"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/store"
)

// optionalStore is that of a server that has been given no flag about accounts. Such a command must work wherever it is
// run: beside another runner, or in a folder that it cannot write. Its profiles then last only as long as it does, and
// never reach the file. That is decided once, at the first call.
type optionalStore struct {
	file   *store.File
	chosen func() account.Store
}

// isOutOfReach reports whether an error says that a file may be whole, but is not this server's to use.
func isOutOfReach(err error) bool {
	return errors.Is(err, store.ErrInUse) || errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EROFS)
}

func newOptionalStore(file *store.File, warn func(error)) *optionalStore {
	choose := func() account.Store {
		err := file.Create()
		if !isOutOfReach(err) {
			return file
		}
		warn(fmt.Errorf("players start afresh here, and their profiles will be lost when the server stops: %w", err))
		return account.NewMemory()
	}
	return &optionalStore{file: file, chosen: sync.OnceValue(choose)}
}

func (o *optionalStore) Close() { o.file.Close() }

func (o *optionalStore) FindBySecret(ctx context.Context, secretHash string) (account.Record, error) {
	return o.chosen().FindBySecret(ctx, secretHash)
}

func (o *optionalStore) Read(ctx context.Context, ids []string) ([]account.Record, error) {
	return o.chosen().Read(ctx, ids)
}

func (o *optionalStore) Claim(ctx context.Context, id, secretHash string) (account.Record, error) {
	return o.chosen().Claim(ctx, id, secretHash)
}

func (o *optionalStore) Release(ctx context.Context, ids []string) error {
	return o.chosen().Release(ctx, ids)
}

func (o *optionalStore) Renew(ctx context.Context) ([]string, error) { return o.chosen().Renew(ctx) }

func (o *optionalStore) Write(ctx context.Context, changes []account.Change) error {
	return o.chosen().Write(ctx, changes)
}
