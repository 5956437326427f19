package store

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"strconv"

	"github.com/fxamacker/cbor/v2"
	"go.etcd.io/bbolt"

	"github.com/lyrebird/lyrebird/bindings/account"
)

// fileVersion is that of the format below. A release that raises it keeps a sample, and migrates in openFile.
const fileVersion = 1

var (
	formatBucket = []byte("lyrebird")
	versionKey   = []byte("version")
	// accountsBucket has an entry for each ID. Its sequence counts them, so that a lost one is noticed.
	accountsBucket = []byte("accounts")
	// secretsBucket leads from the hash of a secret to an ID.
	secretsBucket = []byte("secrets")
)

// entry is an account in the file. A checksum follows it, since bbolt has none for its data.
type entry struct {
	SecretHash []byte `cbor:"1,keyasint,omitempty"`
	Revision   uint64 `cbor:"2,keyasint,omitempty"`
	Profile    []byte `cbor:"3,keyasint,omitempty"`
}

var errOtherFile = errors.New("it is some other kind of file, or its beginning is damaged; give another path, or restore a backup")

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

func checksum(id string, body []byte) uint32 {
	return crc32.Update(crc32.Checksum([]byte(id), castagnoli), castagnoli, body)
}

// makeBuckets turns an empty database into an empty store.
func makeBuckets(tx *bbolt.Tx) error {
	for _, name := range [][]byte{formatBucket, accountsBucket, secretsBucket} {
		if _, err := tx.CreateBucket(name); err != nil {
			return err
		}
	}
	return tx.Bucket(formatBucket).Put(versionKey, []byte(strconv.Itoa(fileVersion)))
}

// checkFormat refuses a database that is no store of a known version.
func checkFormat(tx *bbolt.Tx) error {
	format := tx.Bucket(formatBucket)
	if format == nil {
		return errOtherFile
	}
	version, err := strconv.Atoi(string(format.Get(versionKey)))
	if err != nil {
		return errOtherFile
	}
	return checkVersion(version, fileVersion)
}

// accounts is a store's contents within one transaction.
type accounts struct{ byID, bySecret *bbolt.Bucket }

func accountsOf(tx *bbolt.Tx) accounts {
	return accounts{byID: tx.Bucket(accountsBucket), bySecret: tx.Bucket(secretsBucket)}
}

// get returns an account, which has only its ID if it does not exist. It stays valid after the transaction.
func (a accounts) get(id string) (record account.Record, exists bool, err error) {
	record.ID = id
	value := a.byID.Get([]byte(id))
	if value == nil {
		return record, false, nil
	}
	end := len(value) - crc32.Size
	if end < 0 || binary.BigEndian.Uint32(value[end:]) != checksum(id, value[:end]) {
		return record, false, damaged("the account %.80q does not match its checksum", id)
	}
	var e entry
	if err := cbor.Unmarshal(value[:end], &e); err != nil {
		return record, false, damaged("the account %.80q cannot be read", id)
	}
	record.SecretHash = string(e.SecretHash)
	record.Revision = e.Revision
	record.Profile = e.Profile
	return record, true, nil
}

func (a accounts) findBySecret(secretHash string) (record account.Record, exists bool, err error) {
	id := a.bySecret.Get([]byte(secretHash))
	if id == nil {
		return record, false, nil
	}
	return a.get(string(id))
}

func (a accounts) put(record account.Record) error {
	key := []byte(record.ID)
	if a.byID.Get(key) == nil {
		if _, err := a.byID.NextSequence(); err != nil {
			return err
		}
	}
	body, err := cbor.Marshal(entry{SecretHash: []byte(record.SecretHash), Revision: record.Revision, Profile: record.Profile})
	if err != nil {
		return err
	}
	return a.byID.Put(key, binary.BigEndian.AppendUint32(body, checksum(record.ID, body)))
}

// setSecret ends the secret of a record, and gives it another. The caller puts the record.
func (a accounts) setSecret(record *account.Record, secretHash string) error {
	if err := a.bySecret.Delete([]byte(record.SecretHash)); err != nil {
		return err
	}
	record.SecretHash = secretHash
	return a.bySecret.Put([]byte(secretHash), []byte(record.ID))
}

// check reads every account, by its ID and by its secret.
func (a accounts) check() error {
	if a.byID == nil || a.bySecret == nil {
		return damaged("a bucket is missing")
	}
	var count uint64
	err := a.byID.ForEach(func(id, _ []byte) error {
		count++
		record, exists, err := a.get(string(id))
		if err != nil {
			return err
		}
		if !exists || count > a.byID.Sequence() {
			return damaged("the accounts are out of order")
		}
		if record.SecretHash != "" && string(a.bySecret.Get([]byte(record.SecretHash))) != record.ID {
			return damaged("the secret of %.80q is lost", id)
		}
		return nil
	})
	if err == nil && count != a.byID.Sequence() {
		return damaged("it has %d of its %d accounts", count, a.byID.Sequence())
	}
	return err
}
