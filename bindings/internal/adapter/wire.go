package adapter

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"
	"sync"

	"github.com/google/go-dap"
)

// wire sends messages to the editor, from any goroutine. It ignores a failure, since an editor that has gone also ends the input.
type wire struct {
	mutex   sync.Mutex
	out     io.Writer
	lastSeq int
}

// The library has a type for each response and event. These stand for them all, with one of its bodies.
type (
	response struct {
		dap.Response
		Body any `json:"body,omitempty"`
	}
	event struct {
		dap.Event
		Body any `json:"body,omitempty"`
	}
)

func (w *wire) send(header *dap.ProtocolMessage, kind string, message dap.Message) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.lastSeq++
	*header = dap.ProtocolMessage{Seq: w.lastSeq, Type: kind}
	_ = dap.WriteProtocolMessage(w.out, message)
}

// tell sends an event, whose body may be nil.
func (w *wire) tell(name string, body any) {
	e := &event{Event: dap.Event{Event: name}, Body: body}
	w.send(&e.ProtocolMessage, "event", e)
}

// answer sends the response to a request. A refusal has no other body.
func (w *wire) answer(to *dap.Request, body any, refusal error) {
	r := &response{Response: dap.Response{RequestSeq: to.Seq, Command: to.Command, Success: refusal == nil}, Body: body}
	if refusal != nil {
		r.Message = refusal.Error()
		// An editor would fill in any {name} of the format, so the text goes in as a variable.
		shown := &dap.ErrorMessage{Id: 1, Format: "{_text}", Variables: map[string]string{"_text": r.Message}}
		if !strings.Contains(r.Message, "{") {
			shown = &dap.ErrorMessage{Id: 1, Format: r.Message}
		}
		shown.ShowUser = to.Command == "launch" || to.Command == "stepBack" || to.Command == "reverseContinue"
		r.Body = dap.ErrorResponseBody{Error: shown}
	}
	w.send(&r.ProtocolMessage, "response", r)
}

// incoming is a message from the editor.
type incoming struct {
	// Request has as much as could be read.
	dap.Request
	Arguments json.RawMessage `json:"arguments"`
	// problem is set if it is no request. If it is fatal, nothing more can be read.
	problem error
	isFatal bool
}

// readAll passes on the editor's messages, and closes the channel at the end of the input.
func readAll(in io.Reader, messages chan<- *incoming, done <-chan struct{}) {
	defer close(messages)
	reader := bufio.NewReader(in)
	for {
		m := read(reader)
		if m == nil {
			return
		}
		select {
		case messages <- m:
		case <-done:
			return
		}
	}
}

// read returns nil at the end of the input.
func read(reader *bufio.Reader) *incoming {
	content, err := dap.ReadBaseMessage(reader)
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return nil
	}
	m := &incoming{}
	if err != nil {
		const why = "cannot read a message of the Debug Adapter Protocol: %w; each begins with Content-Length: N and an empty line"
		m.problem = fmt.Errorf(why, err)
		m.isFatal = true
	} else if err := json.Unmarshal(content, m); err != nil {
		m.problem = fmt.Errorf("the message is no request: %w", explainJSON(err))
	} else if m.Type != "request" || m.Command == "" {
		m.problem = errors.New(`the message is no request: it needs the "type" "request", and a "command"`)
	}
	return m
}

// explainJSON words a value of the wrong type without Go's names.
func explainJSON(err error) error {
	wrong, ok := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case !ok:
		return err
	case wrong.Field == "":
		return fmt.Errorf("expected an object, and found a JSON %s", wrong.Value)
	}
	wanted := map[reflect.Kind]string{
		reflect.String: "a string",
		reflect.Slice:  "a list",
		reflect.Bool:   "true or false",
		reflect.Int:    "a whole number",
	}
	return fmt.Errorf("%q needs %s, and has a JSON %s", wrong.Field, cmp.Or(wanted[wrong.Type.Kind()], "an object"), wrong.Value)
}
