package camera

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/kernel"
	"github.com/lyrebird/lyrebird/runtime/internal/names"
	"github.com/lyrebird/lyrebird/runtime/internal/valid"
)

// System holds the cameras of one world.
type System struct {
	*kernel.Kernel
	modes *names.Table[def.CameraMode]
	types *names.Table[Type]

	// cameras holds those of the entities that have had a mode.
	cameras *kernel.EntityMap[*Camera]
	// scales holds how strong an entity wants each type of effect, from 0 to 1. A type without an entry is at 1.
	scales *kernel.EntityMap[map[string]float64]
	// cursors holds those of players, and of other entities that have pointed while they had no player.
	cursors *kernel.EntityMap[Cursor]
}

// New returns a system without cameras.
func New(k *kernel.Kernel, modes *names.Table[def.CameraMode], types *names.Table[Type]) *System {
	return &System{
		Kernel:  k,
		modes:   modes,
		types:   types,
		cameras: kernel.NewEntityMap[*Camera](k),
		scales:  kernel.NewEntityMap[map[string]float64](k),
		cursors: kernel.NewEntityMap[Cursor](k),
	}
}

// Of returns an entity's camera, or nil if it has never had a mode.
func (s *System) Of(e def.Entity) *Camera { return s.cameras.Get(e) }

// Own returns an entity's camera, and gives it one if it has none. An entity that is gone gets one that is not kept.
func (s *System) Own(e def.Entity) *Camera {
	c := s.cameras.Get(e)
	if c == nil {
		c = &Camera{}
		s.cameras.Put(e, c)
	}
	return c
}

// SetBase sets the mode that an entity sees through when no other is asked for. It may be nil.
func (s *System) SetBase(e def.Entity, mode *ModeSlot) {
	if mode != nil || s.cameras.Has(e) {
		s.Own(e).SetBase(mode, s.Clock.Now)
	}
}

// Scale scales one type of effect for an entity, from 0 to 1.
func (s *System) Scale(e def.Entity, effectType string, scale float64) error {
	known := append(BuiltIn(), s.types.IDs(func(slot *TypeSlot) bool { return slot.Current != nil })...)
	if !slices.Contains(known, effectType) {
		return names.Unknown(s.types.Kind, effectType, known)
	}
	if scale < 0 || scale > 1 || math.IsNaN(scale) {
		return &def.Fault{Message: fmt.Sprintf("cannot scale a camera effect by %v", scale), Hint: "use 0 to 1"}
	}

	scales := s.scales.Get(e)
	if scales == nil {
		scales = map[string]float64{}
		s.scales.Put(e, scales)
	}
	scales[effectType] = scale
	return nil
}

// View returns what an entity sees from an eye and its aim. The effects are scaled as scaledBy, its player, has asked.
func (s *System) View(e, scaledBy def.Entity, eye geom.Vec3, yaw, pitch float64) def.View {
	c := s.Of(e)
	view := c.Blend(eye, yaw, pitch, s.Clock.Now)
	if c == nil {
		return view
	}
	return c.applyEffects(view, s.Clock.Now, s.scales.Get(scaledBy), s.customOffset)
}

// customOffset runs the script of a feature's own type of effect. One that fails moves nothing.
func (s *System) customOffset(t *Type, progress, intensity, amount float64, direction geom.Vec3) def.View {
	var offset def.View
	var failure error
	tooDeep := s.Cosmetically(func() {
		failure = s.Call(func() (err error) {
			offset, err = t.Def.Offset(progress, intensity, amount, direction)
			return err
		})
	})

	err := cmp.Or(
		tooDeep,
		failure,
		valid.Vector("an offset", offset.Position),
		valid.Finite("an offset", offset.Yaw, offset.Pitch, offset.Roll, offset.FOV),
	)
	if err != nil {
		s.Journal.Report(&t.At, "offset", err)
		return def.View{}
	}
	return offset
}
