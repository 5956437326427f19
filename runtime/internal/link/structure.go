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
	"github.com/lyrebird/lyrebird/runtime/loot"
)

// linkStructures links a feature's structures. What their entities get is linked as for a pawn.
func (l *linker) linkStructures(f *def.Feature) {
	for _, d := range f.Structures {
		at, slot := l.at(f.ID, l.Structures.Kind, d.ID), l.Structures.Slot(d.ID)
		*slot.Staged = building.Rules{Def: d, At: at.Origin, Shape: at.shape(d)}
		// A shape that is the same stays the same value, so that its pieces are left alone.
		if old := slot.Current; old != nil && reflect.DeepEqual(old.Shape, slot.Staged.Shape) {
			slot.Staged.Shape = old.Shape
		}
		body := at.pawn(&d.Pawn)
		body.Kind = StructureTag
		stage(at, l.Bodies.Slot(d.ID), &body)
	}
}

func (p place) shape(d *def.Structure) *build.Structure {
	const mostSteps = 100
	shape := &build.Structure{Type: d.Type, Size: d.Size, FreePlacement: d.FreePlacement, Floating: d.Floating, Anchor: d.Anchor}
	if d.Size == (geom.Vec3{}) {
		p.fail("it has no size", "give it one that is more than zero along each axis")
	}
	p.in("size").within(max(d.Size.X, d.Size.Y, d.Size.Z), 0, build.MaxRange)
	p.in("steps").within(float64(d.Steps), 0, mostSteps)
	if d.Type != "" && !slices.Contains(p.next.structureTypes, d.Type) {
		p.in("type").fault(p.unknownType(d.Type, d.Type))
	}
	if d.Type == "" && !d.FreePlacement {
		p.warn("it can never be placed", "give it a type, or free_placement = true")
	}
	for _, socket := range d.Sockets {
		at := p.in("sockets").in(socket.Name)
		at.in("position").vector(socket.Position)
		at.in("yaw").finite(socket.Yaw)
		kind, ok := build.SocketType(socket.Name, p.next.structureTypes)
		if !ok {
			stem, _, _ := strings.Cut(socket.Name, "_")
			at.fault(p.unknownType(strings.TrimRight(stem, "0123456789"), socket.Name))
		}
		shape.Sockets = append(shape.Sockets, build.Socket{Name: socket.Name, Type: kind, Position: socket.Position, Yaw: socket.Yaw})
	}
	for _, cost := range d.Cost {
		find(p.in("cost").in(cost.Item), &p.Items, cost.Item)
		p.in("cost").in(cost.Item).within(float64(cost.Count), 0, loot.MaxCount)
	}
	return shape
}

func (p place) unknownType(kind, written string) *def.Fault {
	f := &def.Fault{Message: fmt.Sprintf("unknown structure type %q", kind), Word: written, Hint: "declare it with define.structure_types"}
	f.Code = def.UnknownName
	if written != kind {
		f.Message += fmt.Sprintf(" in the socket name %q", written)
	}
	if match := def.Suggest(kind, p.next.structureTypes); match != "" {
		f.Suggestion = match
		f.Hint = fmt.Sprintf("did you mean %q? Otherwise, %s", match, f.Hint)
	}
	return f
}
