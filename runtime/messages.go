package runtime

import (
	"cmp"
	"errors"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
	"github.com/lyrebird/lyrebird/runtime/internal/message"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// ReadMessage checks the fields that a player's client has given one of the features' messages, and returns the input that
// sends the player its event. A vector may be a table of x, y and z. The caller sees to it that the client may know of any entity.
func (w *World) ReadMessage(player def.Entity, id string, fields *plain.Table) (Command, error) {
	slot, unknown := w.tables.Messages.Find(id)
	if err := cmp.Or(w.checkPlayer(player), unknown); err != nil {
		return Command{}, err
	}
	reader := message.Reader{Kernel: w.kernel, Defines: w.tables.Defines}
	payload, err := reader.Read(slot.Current, fields)
	if err != nil {
		return Command{}, err
	}
	return Command{Kind: Send, Entity: player, Name: slot.Current.Event, Payload: payload}, nil
}

// Tell adds an Announce event that is for one player alone.
func (w *World) Tell(player def.Entity, text string) error {
	if err := cmp.Or(w.unlessPure("tell a player something"), w.checkPlayer(player)); err != nil {
		return err
	}
	w.Emit(event.Event{Kind: event.Announce, Entity: player, Text: text})
	return nil
}

// Notify adds a Notice event for a player's client alone, with a copy of a payload, which may be nil.
func (w *World) Notify(player def.Entity, name string, payload *plain.Table) error {
	if err := cmp.Or(w.unlessPure("notify a player"), w.checkPlayer(player)); err != nil {
		return err
	}
	if name == "" {
		return errors.New("a notice needs a name, by which the client knows it")
	}
	w.Emit(event.Event{Kind: event.Notice, Entity: player, Name: name, Detail: orEmpty(payload.Copy())})
	return nil
}
