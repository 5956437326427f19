package server

import (
	"cmp"
	"context"
	"errors"
	"os"
	"sync"
	"time"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/bindings/account"
	"github.com/lyrebird/lyrebird/bindings/room"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/store"
)

// DefaultProfileStore is the file that is used if a config names no store.
const DefaultProfileStore = "profiles.db"

const (
	backupInterval = time.Minute
	// lastProfilesTime is how long a server that stops waits for its store. It leaves time for the save within the 10 s
	// that Docker allows.
	lastProfilesTime = 7 * time.Second
)

var errNamesInPublic = errors.New("other machines can reach this server, and under --auth name anyone who types the name " +
	"of an absent player takes that player; give --auth secret or --auth jwt")

var errProfilesInMemory = errors.New("this game has profiles, which will be lost when the server stops: beyond loopback, " +
	"--auth name has no store by default; give --auth secret, --auth jwt or --profile-store")

// profileStore is where a server's room keeps its accounts, with the backup of that.
type profileStore struct {
	config *Config
	// store is nil if profiles last only as long as the process. It is also in file, if it is one.
	store interface {
		account.Store
		Close()
	}
	file *store.File
	// hasWarned is set once the log has errProfilesInMemory.
	hasWarned bool

	// backup may be nil. Until stopBackups returns, it belongs to another goroutine.
	backup      *store.Backup
	stopBackups func()
}

// openProfileStore fails if a store that the config names cannot be used. It leaves the default one alone, since the game
// may have no use for it, while another runner in the same folder has. Any goroutine may call warn.
func openProfileStore(ctx context.Context, config *Config, isPublic bool, warn func(error)) (*profileStore, error) {
	p := &profileStore{config: config}
	isOpenToAnyone := isPublic && config.Auth == room.AuthName
	if isOpenToAnyone {
		config.Log.Warn(errNamesInPublic)
	}
	if store.IsPostgres(config.ProfileStore) {
		database, err := store.OpenPostgres(ctx, config.ProfileStore)
		if err != nil {
			return nil, err
		}
		p.store = database
		return p, nil
	}
	if isOpenToAnyone && config.ProfileStore == "" {
		if config.ProfileBackup != "" {
			return nil, errors.New("--profile-backup has no store to copy; give --auth secret, --auth jwt or --profile-store")
		}
		return p, nil
	}

	p.file = store.NewFile(cmp.Or(config.ProfileStore, DefaultProfileStore))
	p.store = p.file
	var err error
	if config.ProfileBackup != "" {
		err = p.startBackups(warn)
	} else if config.ProfileStore != "" {
		err = p.file.Open()
	} else if config.Auth == room.AuthName {
		p.store = newOptionalStore(p.file, warn)
	}
	if err != nil {
		p.file.Close()
		return nil, err
	}
	return p, nil
}

func (p *profileStore) startBackups(warn func(error)) error {
	backup, err := store.NewBackup(p.file, p.config.ProfileBackup)
	if err != nil {
		return err
	}
	stop := make(chan struct{})
	var copier sync.WaitGroup
	copier.Go(func() {
		due := time.Tick(backupInterval)
		for {
			select {
			case <-stop:
				return
			case <-due:
				if err := backup.Update(); err != nil {
					warn(err)
				}
			}
		}
	})
	p.backup = backup
	p.stopBackups = func() {
		close(stop)
		copier.Wait()
	}
	return nil
}

// checkFor finds out at the start what would have the first game refuse every player. That game may be nil.
func (p *profileStore) checkFor(first *bindings.Game) error {
	isNeeded := p.config.Auth != room.AuthName || (first != nil && first.World().HasProfiles())
	if p.file == nil || !isNeeded {
		return nil
	}
	if p.config.ProfileStore != "" {
		return p.file.Create()
	}
	if _, isOptional := p.store.(*optionalStore); isOptional {
		if err := p.file.Open(); !isOutOfReach(err) {
			return err
		}
		return nil
	}
	// The default file is not made until somebody joins.
	if _, err := os.Stat(DefaultProfileStore); err != nil {
		return checkFolder("write profiles", DefaultProfileStore)
	}
	return p.file.Open()
}

// warnIfUnkept says once that a game's profiles go nowhere.
func (p *profileStore) warnIfUnkept(game *bindings.Game) {
	if p.store == nil && !p.hasWarned && game.World().HasProfiles() {
		p.hasWarned = true
		p.config.Log.Warn(errProfilesInMemory)
	}
}

// close makes the last backup, and closes the store. It does not wait long for a store that has stopped answering.
func (p *profileStore) close() error {
	if p.store == nil {
		return nil
	}
	var err error
	if p.backup != nil {
		p.stopBackups()
		err = p.backup.Update()
	}
	closed := make(chan struct{})
	go func() {
		p.store.Close()
		close(closed)
	}()
	select {
	case <-closed:
	case <-time.After(time.Second):
	}
	return err
}
