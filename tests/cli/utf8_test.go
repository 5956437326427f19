package cli_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/coder/websocket"
)

// sayInFrames sends one text message, with a frame for each part.
func (v *visitor) sayInFrames(parts ...string) {
	v.t.Helper()
	message, err := v.socket.Writer(v.t.Context(), websocket.MessageText)
	v.must(err)
	for _, part := range parts {
		_, err = message.Write([]byte(part))
		v.must(err)
	}
	v.must(message.Close())
}

func TestTextThatIsNotUTF8ClosesTheSocket(t *testing.T) {
	t.Parallel()
	h := hostGame(t, yardFiles(), "serve")
	for name, parts := range map[string][]string{
		"Latin-1":             {`{"type":"join","name":"Ren` + "\xe9" + `"}`},
		"an overlong form":    {`{"type":"join","name":"` + "\xc0\xaf" + `"}`},
		"a surrogate":         {`{"type":"join","name":"` + "\xed\xa0\x80" + `"}`},
		"past U+10FFFF":       {`{"type":"join","name":"` + "\xf4\x90\x80\x80" + `"}`},
		"a cut last letter":   {`{"type":"join","name":"Ada"}` + "\xe2\x82"},
		"in an unknown field": {`{"type":"join","name":"Ada","later":"` + "\xff" + `"}`},
		"in a later frame":    {`{"type":"join","name":"`, "\xff" + `"}`},
	} {
		v := h.visit("")
		v.sayInFrames(parts...)
		status := v.closed()
		if status != websocket.StatusInvalidFramePayloadData || v.last["joined"] != nil || v.last["error"] != nil {
			t.Errorf("%s: closed with %v, after %v and %v", name, status, v.last["joined"], v.last["error"])
		}
	}

	early := h.dial()
	early.say("\xff")
	_, err := early.read()
	closing, _ := errors.AsType[websocket.CloseError](err)
	if closing.Code != websocket.StatusInvalidFramePayloadData || !strings.Contains(closing.Reason, "UTF-8") {
		t.Errorf("before hello: %v", err)
	}

	v := h.visit("")
	v.must(v.socket.Write(t.Context(), websocket.MessageBinary, []byte{0xff}))
	if got := v.awaitType("error"); got["code"] != "malformed" {
		t.Errorf("a binary frame got %v", got)
	}
	v.sayInFrames(`{"type":"join","name":"Ren`+"\xc3", "\xa9"+`"}`)
	joined := v.awaitType("joined")
	if joined["name"] != "René" {
		t.Errorf("a letter in two frames gave %v", joined)
	}

	v.say("\xff")
	v.closed()
	back := h.visit("")
	back.ask("join", "name", "René", "resume", joined["resume"])
	if got := back.last["joined"]; got["player"] != joined["player"] {
		t.Errorf("the player did not stay: %v", got)
	}
}
