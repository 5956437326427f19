package protocol_test

import (
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/lyrebird/lyrebird/bindings/internal/protocol"
	"github.com/lyrebird/lyrebird/runtime/event"
	"github.com/lyrebird/lyrebird/tests/testenv/replica"
)

var book = &protocol.Phrasebook{}

// deliver packs a notice with a payload, and returns the message and the payload that a client reads from it.
func deliver(t *testing.T, packer *protocol.Packer, client *replica.Replica, kind event.Kind, payload []byte) ([]byte, any) {
	t.Helper()
	text := fmt.Appendf(nil, `{"tick":7,"payload":%s}`, payload)
	events := []protocol.Phrased{book.PhraseEvent(&event.Event{Kind: kind, Tick: 7}, text)}
	message := protocol.Encode(&protocol.Tick{Tick: 9, Packed: packer.Pack(book, 9, nil, events, nil)})
	if _, err := client.Apply(message); err != nil {
		t.Fatal(err)
	}
	got := client.Events[len(client.Events)-1]
	if got["tick"] != 7.0 {
		t.Errorf("the event has the tick %v, not 7", got["tick"])
	}
	return message, got["payload"]
}

func FuzzANoticeArrivesExactly(f *testing.F) {
	for _, seed := range []string{
		`{"a":[1,-2.5,0.0001,1e21,-1e-9,999999999999.999,1234567890123]}`, `"~ ^ \\~ \"12\" 007 1234567890 a1 \u0031 3\\"`,
		`{"look":{"size":[1,{"look":{"a":2}}],"name":"No 5"},"b":3}`, `{"look":4,"12":{},"c":[[],[]]}`, `"<&> é 😀 \n5"`, `[true,false,null]`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, given string) {
		var want any
		if json.Unmarshal([]byte(given), &want) != nil {
			return
		}
		payload, _ := json.Marshal(want)
		var packer protocol.Packer
		var client replica.Replica
		for range 2 { // the second time, its phrase is known
			if _, got := deliver(t, &packer, &client, event.Notice, payload); !reflect.DeepEqual(got, want) {
				t.Fatalf("got %v, want %v", got, want)
			}
		}
	})
}

func TestOtherNumbersAreRoundedToThousandths(t *testing.T) {
	_, got := deliver(t, &protocol.Packer{}, &replica.Replica{}, event.Cue, []byte(`[73.28333333,-0.0004,2.9996,1e+300]`))
	if want := []any{73.283, math.Copysign(0, -1), 3.0, 1e300}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAPhraseIsSentOnceUntilTheListIsFull(t *testing.T) {
	var packer protocol.Packer
	var client replica.Replica
	deliver(t, &packer, &client, event.Cue, []byte(`"Goblin 1"`))
	if message, got := deliver(t, &packer, &client, event.Cue, []byte(`"Goblin 22"`)); got != "Goblin 22" || len(message) > 60 {
		t.Errorf("got %v from %s", got, message)
	}

	forgets := 0
	for i := range 4000 {
		word := fmt.Sprintf("w%d", i)
		message, got := deliver(t, &packer, &client, event.Cue, fmt.Appendf(nil, "%q", word))
		if got != word {
			t.Fatalf("got %v, want %s", got, word)
		}
		forgets += strings.Count(string(message), `"forget":true`)
	}
	if forgets != 2 {
		t.Errorf("the client was told to forget %d times, want 2", forgets)
	}
}

func TestAnEventOutlastsTheBookThatItWasPhrasedIn(t *testing.T) {
	var packer protocol.Packer
	var client replica.Replica
	deliver(t, &packer, &client, event.Cue, []byte(`"first"`))
	old := []protocol.Phrased{book.PhraseEvent(&event.Event{Tick: 7}, []byte(`{"tick":7,"old":1}`))}
	packed := packer.Pack(&protocol.Phrasebook{}, 9, nil, append(old, old...), nil)
	if _, err := client.Apply(protocol.Encode(&protocol.Tick{Tick: 9, Packed: packed})); err != nil {
		t.Fatal(err)
	}
	if !packed.Forget || len(client.Events) != 3 || client.Events[2]["old"] != 1.0 {
		t.Errorf("got %v from %+v", client.Events, packed)
	}
}

func FuzzANumberIsWrittenAsEncodingJSONDoes(f *testing.F) {
	for _, n := range []float64{0, math.Copysign(0, -1), 1, -0.001, 0.05, 10.1, 100.01, 999999999.999, 1e9, 0.0005, 1.0 / 3, 1e-7, 1e21} {
		f.Add(n)
	}
	f.Fuzz(func(t *testing.T, n float64) {
		for _, n := range []float64{n, math.Round(n*1000) / 1000} {
			if want, err := json.Marshal(n); err == nil && string(protocol.EncodeValue(&n)) != string(want) {
				t.Errorf("got %s, want %s", protocol.EncodeValue(&n), want)
			}
		}
	})
}
