package cli_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
)

type object = map[string]any

// host is a runner that serves on loopback.
type host struct {
	*process
	address, token string
}

func hostGame(t testing.TB, files map[string]string, args ...string) *host {
	t.Helper()
	return hostIn(t, t.TempDir(), files, args...)
}

func hostIn(t testing.TB, dir string, files map[string]string, args ...string) *host {
	t.Helper()
	return awaitURL(launchIn(t, dir, files, append(slices.Clone(args), "--addr", "127.0.0.1:0")...))
}

func awaitURL(p *process) *host {
	p.t.Helper()
	h := &host{process: p}
	h.expect("://127.0.0.1:")
	u, err := url.Parse(h.recent[0])
	h.must(err)
	h.address, h.token = u.Host, u.Query().Get("token")
	return h
}

// visitor is a client written from docs/protocol.md.
type visitor struct {
	*host
	socket   *websocket.Conn
	entities map[float64]object
	you      object
	// last holds the latest message of each type.
	last   map[string]object
	events []object
	asked  int
}

func (h *host) dial() *visitor {
	h.t.Helper()
	return h.dialWith("ws", nil)
}

func (h *host) dialWith(scheme string, options *websocket.DialOptions) *visitor {
	h.t.Helper()
	socket, _, err := websocket.Dial(h.t.Context(), scheme+"://"+h.address+"/ws", options)
	h.must(err)
	socket.SetReadLimit(-1)
	h.t.Cleanup(func() { _ = socket.CloseNow() })
	return &visitor{host: h, socket: socket, last: map[string]object{}, you: object{}}
}

func (h *host) visit(token string) *visitor {
	h.t.Helper()
	v := h.dial()
	v.ask("hello", "version", 1, "token", token)
	return v
}

func (h *host) player(name string) *visitor {
	h.t.Helper()
	v := h.visit("")
	v.ask("join", "name", name)
	v.await("a pawn", func() bool { return v.pawn() != nil })
	return v
}

func (v *visitor) say(text string) {
	v.t.Helper()
	v.must(v.socket.Write(v.t.Context(), websocket.MessageText, []byte(text)))
}

// try sends a request, and returns its reply or error.
func (v *visitor) try(kind string, fields ...any) object {
	v.t.Helper()
	v.asked++
	message := object{"type": kind, "id": v.asked}
	for i := 0; i < len(fields); i += 2 {
		message[fields[i].(string)] = fields[i+1]
	}
	text, err := json.Marshal(message)
	v.must(err)
	v.say(string(text))
	for {
		if m := v.next(); m["id"] == float64(v.asked) {
			return m
		}
	}
}

func (v *visitor) ask(kind string, fields ...any) any {
	v.t.Helper()
	answer := v.try(kind, fields...)
	if answer["type"] != "reply" {
		v.t.Fatalf("%s: %v", kind, answer)
	}
	return answer["result"]
}

func (v *visitor) refused(code, says, kind string, fields ...any) {
	v.t.Helper()
	if answer := v.try(kind, fields...); answer["code"] != code || !strings.Contains(fmt.Sprint(answer["message"]), says) {
		v.t.Errorf("%s %v: got %v, want the error %s with %q", kind, fields, answer, code, says)
	}
}

func (v *visitor) eval(line string) string {
	v.t.Helper()
	result := v.ask("console", "line", line).(object)
	if result["fault"] != nil {
		v.t.Fatalf("%s: %v", line, result["fault"])
	}
	return strings.Trim(fmt.Sprint(result["values"]), "[]")
}

func (v *visitor) read() (object, error) {
	giveUp := time.AfterFunc(patience, func() { _ = v.socket.CloseNow() })
	defer giveUp.Stop()
	_, text, err := v.socket.Read(v.t.Context())
	var m object
	if err == nil {
		err = json.Unmarshal(text, &m)
	}
	if err == nil {
		v.apply(m)
	}
	return m, err
}

func (v *visitor) next() object {
	v.t.Helper()
	m, err := v.read()
	v.must(err)
	return m
}

func (v *visitor) await(what string, done func() bool) {
	v.t.Helper()
	for began := time.Now(); !done(); v.next() {
		if time.Since(began) > patience {
			v.t.Fatalf("gave up waiting for %s", what)
		}
	}
}

func (v *visitor) awaitType(kind string) object {
	v.t.Helper()
	delete(v.last, kind)
	v.await(kind, func() bool { return v.last[kind] != nil })
	return v.last[kind]
}

// closed reads to the end, and returns the status that the server closed with.
func (v *visitor) closed() websocket.StatusCode {
	for began := time.Now(); time.Since(began) < patience; {
		if _, err := v.read(); err != nil {
			return websocket.CloseStatus(err)
		}
	}
	return 0
}

func objects(value any) (list []object) {
	items, _ := value.([]any)
	for _, item := range items {
		list = append(list, item.(object))
	}
	return list
}

// pick returns the first object of a list with a value in a field.
func pick(list any, field string, value any) object {
	for _, o := range objects(list) {
		if o[field] == value {
			return o
		}
	}
	return nil
}

func merge(into, changes object) {
	maps.Copy(into, changes)
	maps.DeleteFunc(into, func(_ string, value any) bool { return value == nil })
}

func (v *visitor) apply(m object) {
	v.last[m["type"].(string)] = m
	if m["type"] == "snapshot" {
		v.entities, v.you = map[float64]object{}, object{}
	}
	for _, e := range objects(m["entities"]) {
		id := e["id"].(float64)
		if v.entities[id] == nil {
			v.entities[id] = object{}
		}
		merge(v.entities[id], e)
	}
	removed, _ := m["removed"].([]any)
	for _, id := range removed {
		delete(v.entities, id.(float64))
	}
	you, _ := m["you"].(object)
	merge(v.you, you)
	v.events = append(v.events, objects(m["events"])...)
}

func (v *visitor) pawn() object {
	player, _ := v.last["joined"]["player"].(float64)
	pawn, _ := v.entities[player]["pawn"].(float64)
	return v.entities[pawn]
}

func (v *visitor) x() float64 { return v.pawn()["position"].(object)["x"].(float64) }

func (v *visitor) saw(kind, field string, value any) bool {
	for _, e := range v.events {
		if e["kind"] == kind && e[field] == value {
			return true
		}
	}
	return false
}

func (v *visitor) ticks(n int) {
	v.t.Helper()
	for range n {
		v.awaitType("tick")
	}
}
