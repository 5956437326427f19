package room_test

import (
	"encoding/json"
	"fmt"
	"log"
	"time"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/bindings/room"
	"github.com/lyrebird/lyrebird/features"
)

// An engine plays the arena by its own clock, for one client in its own process.
func Example() {
	catalog, err := bindings.Open(bindings.Config{BuiltIn: features.FS})
	if err != nil {
		log.Fatal(err)
	}
	clock := time.Now()
	arena, err := room.New(room.Config{
		Catalog: catalog,
		Game:    bindings.GameConfig{Experience: "arena", Seed: 1},
		Now:     func() time.Time { return clock },
	})
	if err != nil {
		log.Fatal(err)
	}
	defer arena.Close()

	client := arena.Connect(func(text []byte, _ string) {
		var message struct{ Type string }
		if err := json.Unmarshal(text, &message); err != nil {
			log.Fatal(err)
		}
		fmt.Println(message.Type)
	})
	for _, message := range []string{`{"type":"hello","version":1}`, `{"type":"join","name":"Ada"}`} {
		if err := client.Receive([]byte(message)); err != nil {
			log.Fatal(err)
		}
	}
	for range 2 {
		if err := arena.Update(); err != nil {
			log.Fatal(err)
		}
		clock = clock.Add(time.Second / 60)
	}
	// Output:
	// welcome
	// lobby
	// snapshot
	// status
	// joined
	// tick
	// tick
}
