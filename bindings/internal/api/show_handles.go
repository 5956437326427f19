package api

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// handleName returns a handle's kind and number, as in "task 3".
func handleName(h plain.Handle) string {
	kind, serial := h.Identity()
	return fmt.Sprintf("%s %d", kind, serial)
}

// handleText says what a handle stands for, and whether that is gone.
func (f *formatter) handleText(h plain.Handle) string {
	world := f.script.Host.World
	if world == nil {
		return handleName(h)
	}
	switch h := h.(type) {
	case def.Entity:
		return f.entityText(h)
	case def.ItemHandle:
		return f.itemText(h)
	case def.EffectHandle:
		return f.effectText(h)
	case def.GrantHandle:
		return handleName(h) + " to " + f.entityText(h.Owner)
	case def.TaskHandle:
		if world.Running(h) {
			return handleName(h) + " (running)"
		}
		return handleName(h) + " (ended)"
	case def.BoxHandle:
		if !world.HasBox(h) {
			return handleName(h) + " (removed)"
		}
	}
	return handleName(h)
}

// entityText is what tostring gives, unless the formatter is brief.
func (f *formatter) entityText(e def.Entity) string {
	info, err := f.script.Host.World.Info(e)
	switch {
	case err != nil:
		return fmt.Sprintf("%v (destroyed)", e)
	case f.brief:
		return fmt.Sprintf("%s#%d", oneLine(info.Name), e.ID())
	}
	return fmt.Sprintf("%v (%s)", e, oneLine(info.Name))
}

// itemText is as in `item shop:sword (key 4, "Sting", count 2, equipped)`.
func (f *formatter) itemText(h def.ItemHandle) string {
	stack, exists := f.script.Host.World.Stack(h)
	if !exists {
		return fmt.Sprintf("item %s (key %d, gone)", h.Item, h.Serial)
	}
	details := []string{fmt.Sprintf("key %d", h.Serial)}
	for _, name := range []string{stack.Name, itemOf(stack).Name} {
		if name != "" {
			details = append(details, strconv.Quote(name))
			break
		}
	}
	details = append(details, fmt.Sprintf("count %d", stack.Count))
	if stack.Equipped {
		details = append(details, "equipped")
	}
	return fmt.Sprintf("item %s (%s)", stack.Handle.Item, strings.Join(details, ", "))
}

// effectText is as in "effect combat:burn (active, 2 stacks, 1.5 s left) on entity 3 (Ada)".
func (f *formatter) effectText(h def.EffectHandle) string {
	world := f.script.Host.World
	target := " on " + f.entityText(h.Target)
	details, isKnown := world.EffectDetails(h)
	effect, isActive := world.Effect(h)
	switch {
	case !isActive && isKnown:
		return "effect " + details.Effect + " (ended)" + target
	case !isActive:
		return "effect (ended)" + target
	}

	notes := []string{"active"}
	if effect.Inhibited {
		notes = []string{"inhibited"}
	}
	if effect.Stacks > 1 {
		notes = append(notes, fmt.Sprintf("%d stacks", effect.Stacks))
	}
	if details.Clock != "" && geom.IsFinite(effect.Remaining) {
		notes = append(notes, fmt.Sprintf("%g of %s left", effect.Remaining, details.Clock))
	} else if geom.IsFinite(effect.Remaining) {
		notes = append(notes, fmt.Sprintf("%.6g s left", effect.Remaining))
	}
	return "effect " + effect.Effect + " (" + strings.Join(notes, ", ") + ")" + target
}

// oneLine puts a name in quotes if it has a line break or the like.
func oneLine(name string) string {
	if strconv.CanBackquote(name) {
		return name
	}
	return strconv.Quote(name)
}
