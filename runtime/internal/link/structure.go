package link

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/runtime/build"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/building"
	"github.com/lyrebird/lyrebird/runtime/internal/motion"
	"github.com/lyrebird/lyrebird/runtime/loot"
)

// linkStructure links a structure, and stages its body: what its entities get, which is linked as for a pawn.
func linkStructure(p place, d *def.Structure) *building.Rules {
	r := &building.Rules{Def: d, At: p.Origin, Shape: p.shape(d)}
	// A shape that is the same stays the same value, so that its pieces are left alone.
	if old := p.Structures.Slot(d.ID).Current; old != nil && reflect.DeepEqual(old.Shape, r.Shape) {
		r.Shape = old.Shape
	}
	p.in("cost").itemCosts(d.Cost)
	body := linkPawn(p, &d.Pawn)
	body.Kind = StructureTag
	stage(p, p.Bodies.Slot(d.ID), body)
	return r
}

// shape checks and returns what package build needs to know of a structure.
func (p place) shape(d *def.Structure) *build.Structure {
	if d.Size == (geom.Vec3{}) {
		p.fail("it has no size", "give it one that is more than zero along each axis")
	}
	p.in("size").within(max(d.Size.X, d.Size.Y, d.Size.Z), 0, build.MaxRange)
	p.in("steps").within(float64(d.Steps), 0, motion.MostSteps)
	if d.Type != "" && !slices.Contains(p.next.structureTypes, d.Type) {
		p.in("type").fault(p.unknownType(d.Type, d.Type))
	}
	if d.Type == "" && !d.FreePlacement {
		p.warn("it can never be placed", "give it a type, or free_placement = true")
	}
	shape := &build.Structure{Type: d.Type, Size: d.Size, FreePlacement: d.FreePlacement, Floating: d.Floating, Anchor: d.Anchor}
	for _, socket := range d.Sockets {
		shape.Sockets = append(shape.Sockets, p.in("sockets").in(socket.Name).socket(socket))
	}
	return shape
}

func (p place) socket(d def.Socket) build.Socket {
	p.in("position").vector(d.Position)
	p.in("yaw").finite(d.Yaw)
	structureType, ok := build.SocketType(d.Name, p.next.structureTypes)
	if !ok {
		stem, _, _ := strings.Cut(d.Name, "_")
		p.fault(p.unknownType(strings.TrimRight(stem, "0123456789"), d.Name))
	}
	return build.Socket{Name: d.Name, Type: structureType, Position: d.Position, Yaw: d.Yaw}
}

func (p place) itemCosts(costs []def.ItemCost) {
	for _, cost := range costs {
		at := p.in(cost.Item)
		find(at, &p.Items, cost.Item)
		at.within(float64(cost.Count), 0, loot.MaxCount)
	}
}

// unknownType returns the fault of a structure type that no feature declares. Written is the type itself, or the
// name of the socket that it was taken from.
func (p place) unknownType(structureType, written string) *def.Fault {
	f := &def.Fault{
		Code:       def.UnknownName,
		Message:    fmt.Sprintf("unknown structure type %q", structureType),
		Hint:       "declare it with define.structure_types",
		Word:       written,
		Suggestion: def.Suggest(structureType, p.next.structureTypes),
	}
	if written != structureType {
		f.Message += fmt.Sprintf(" in the socket name %q", written)
	}
	if f.Suggestion != "" {
		f.Hint = didYouMean(f.Suggestion) + " Otherwise, " + f.Hint
	}
	return f
}
