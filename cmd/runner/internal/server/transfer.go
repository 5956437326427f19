package server

import (
	"bytes"
	"crypto/subtle"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"strings"
	"time"

	"github.com/lyrebird/lyrebird/bindings/room"
	"github.com/lyrebird/lyrebird/runtime"
)

// The limits on a designer's files, which docs/protocol.md states.
const (
	maxUpload    = 64 << 20
	transferTime = time.Minute
)

var (
	errNoGame   = errors.New("no game is running; start one first")
	errStopping = errors.New("the server is stopping")
	errTooLarge = fmt.Errorf("it has over %d MB; give it to runner play --load", maxUpload>>20)
)

// transfer answers a designer's HTTP request. If it fails, the status and the error are the answer.
type transfer func(http.ResponseWriter, *http.Request) (status int, err error)

// forDesigners lets through the requests that have the token.
func (s *server) forDesigners(handle transfer) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		token := strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
		if subtle.ConstantTimeCompare([]byte(token), []byte(s.config.Token)) == 0 {
			const why = `this is for designers; send the token of the URL that runner play printed as "Authorization: Bearer TOKEN"`
			http.Error(w, why, http.StatusForbidden)
			return
		}
		w.Header().Set("Cache-Control", "no-store")
		// Setting a deadline fails only if the connection has.
		control := http.NewResponseController(w)
		deadline := time.Now().Add(transferTime)
		_ = control.SetReadDeadline(deadline)
		_ = control.SetWriteDeadline(deadline)
		if status, err := handle(w, r); err != nil {
			http.Error(w, err.Error(), status)
		}
	}
}

// inRoom runs a function on the loop's goroutine, and waits for it.
func (s *server) inRoom(do func(*room.Room) error) error {
	done := make(chan error, 1)
	taken := s.loop.handOff(s.running, func() {
		if s.loop.stopping {
			done <- errStopping
		} else {
			done <- do(s.loop.room)
		}
	})
	if !taken {
		return errStopping
	}
	return <-done
}

// getRecording answers with the live game's recording so far.
func (s *server) getRecording(w http.ResponseWriter, _ *http.Request) (int, error) {
	var name string
	var recording io.Reader
	err := s.inRoom(func(r *room.Room) error {
		if r.Game() == nil {
			return errNoGame
		}
		name = fileName(r, ".lyrec")
		recording = r.Recording()
		return nil
	})
	if err != nil {
		return http.StatusConflict, err
	}
	attach(w, name, recording)
	return http.StatusOK, nil
}

// getSave answers with a save of the game on show. Only its snapshot is taken on the loop's goroutine.
func (s *server) getSave(w http.ResponseWriter, _ *http.Request) (int, error) {
	var name string
	var save *runtime.Save
	err := s.inRoom(func(r *room.Room) (err error) {
		if r.Game() == nil {
			return errNoGame
		}
		name = fileName(r, ".lysave")
		save, err = r.Game().Save()
		return err
	})
	if err != nil {
		return http.StatusConflict, err
	}
	data, err := save.MarshalBinary()
	if err != nil {
		return http.StatusConflict, err
	}
	attach(w, name, bytes.NewReader(data))
	return http.StatusOK, nil
}

func (s *server) postSave(w http.ResponseWriter, r *http.Request) (int, error) {
	result, err := s.loadUpload(w, r)
	if err != nil {
		status := http.StatusUnprocessableEntity
		if errors.Is(err, errTooLarge) {
			status = http.StatusRequestEntityTooLarge
		}
		return status, fmt.Errorf("cannot load the file: %w", err)
	}
	w.Header().Set("Content-Type", "application/json")
	_, _ = fmt.Fprintf(w, "%s\n", result)
	return http.StatusOK, nil
}

// loadUpload loads the save that is a request's body, and returns the JSON of the result.
func (s *server) loadUpload(w http.ResponseWriter, r *http.Request) (result []byte, err error) {
	if r.ContentLength > maxUpload {
		return nil, errTooLarge
	}
	data, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxUpload))
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return nil, errTooLarge
	}
	if err != nil {
		return nil, err
	}
	save, err := runtime.ReadSave(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	err = s.inRoom(func(current *room.Room) (err error) {
		result, err = current.Load(save)
		return err
	})
	return result, err
}

// attach answers with a file for the browser to download.
func attach(w http.ResponseWriter, name string, data io.Reader) {
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
	_, _ = io.Copy(w, data) // it fails only if the client has gone
}

// fileName names a download for the room's experience and the time.
func fileName(r *room.Room, suffix string) string {
	_, name, _ := strings.Cut(r.Game().World().Experience().ID, ":")
	return fmt.Sprintf("%s-%s%s", name, time.Now().Format("20060102-150405"), suffix)
}
