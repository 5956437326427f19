// Package inuse works on files that other programs use too.
//
// On Windows, a file that one program has open can make another's open or rename fail. Editors, indexers and virus
// scanners all hold files for a moment, so this package waits for them, and keeps out of their way in turn.
package inuse

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	"github.com/rogpeppe/go-internal/robustio"
)

// The pauses between tries double from the first to the longest, which makes about a second in all.
const firstPause, longestPause = time.Millisecond, 512 * time.Millisecond

// Busy reports whether an error may only mean that another program has the file open. That happens only on Windows.
func Busy(err error) bool {
	return robustio.IsEphemeralError(err) && !errors.Is(err, fs.ErrNotExist)
}

// Retry calls try until its file is not [Busy], for about a second.
func Retry[T any](try func() (T, error)) (T, error) { return retry(try, Busy, time.Sleep) }

// retry is Retry with its test and its clock given, so that any system can test it.
func retry[T any](try func() (T, error), busy func(error) bool, sleep func(time.Duration)) (T, error) {
	result, err := try()
	for pause := firstPause; busy(err) && pause <= longestPause; pause *= 2 {
		sleep(pause)
		result, err = try()
	}
	if busy(err) {
		err = withHint(err)
	}
	return result, err
}

// Rename is [os.Rename], which it repeats for up to two seconds while either file is [Busy].
func Rename(from, to string) error {
	err := robustio.Rename(from, to)
	if Busy(err) {
		return withHint(err)
	}
	return err
}

// withHint adds advice to the error of a busy file. The advice goes inside a path error, because callers unwrap those.
func withHint(err error) error {
	const advice = "%w (if another program has the file open, close it there)"
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return &fs.PathError{Op: failure.Op, Path: failure.Path, Err: fmt.Errorf(advice, failure.Err)}
	}
	if failure, ok := errors.AsType[*os.LinkError](err); ok {
		return &fs.PathError{Op: failure.Op, Path: failure.New, Err: fmt.Errorf(advice, failure.Err)}
	}
	return fmt.Errorf(advice, err)
}
