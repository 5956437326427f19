package camera

import (
	"cmp"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/clock"
	"github.com/lyrebird/lyrebird/runtime/internal/names"
)

// TypeSlot is the slot of a feature's own type of camera effect.
type TypeSlot = names.Slot[Type]

// Type is a linked type of camera effect.
type Type struct {
	Def *def.CameraEffectType
	At  def.Origin
}

// BuiltIn lists the types of effect that need no definition.
func BuiltIn() []string { return []string{"shake", "zoom", "push"} }

// Effect is a linked camera effect.
type Effect struct {
	Def def.CameraEffect
	// Custom is nil for a built-in type.
	Custom *TypeSlot
}

// activeEffect is one playing of an effect.
type activeEffect struct {
	*Effect
	// start and duration are in microseconds.
	start, duration int64
	// strength is from 0 to 1, and falls with the camera's distance from the cue.
	strength  float64
	direction geom.Vec3
	// seed picks the noise of a shake.
	seed uint64
}

const (
	defaultIntensity = 20
	defaultDuration  = 0.2 // seconds
	// mostEffects is how many can play on one camera. One more ends the oldest.
	mostEffects = 256
)

// Play starts an effect at a strength from 0 to 1. The direction is a unit vector or zero, and the
// seed varies a shake.
func (c *Camera) Play(e *Effect, strength float64, direction geom.Vec3, seed uint64, now int64) {
	c.effects = slices.DeleteFunc(c.effects, func(a activeEffect) bool { return a.hasEnded(now) })
	if len(c.effects) == mostEffects {
		c.effects = slices.Delete(c.effects, 0, 1)
	}
	c.effects = append(c.effects, activeEffect{
		Effect:    e,
		start:     now,
		duration:  max(1, clock.Micros(cmp.Or(e.Def.Duration, defaultDuration))),
		strength:  strength,
		direction: direction,
		seed:      mix(seed^mix(uint64(now))) + uint64(len(c.effects)),
	})
}

func (a *activeEffect) hasEnded(now int64) bool { return now >= a.start+a.duration }

// offsetFunc returns how a feature's own type of effect moves the view, at a progress from 0 to 1.
type offsetFunc func(t *Type, progress, intensity, amount float64, direction geom.Vec3) def.View

// applyEffects adds the effects to a view, oldest first. Each type is scaled by its entry in scales, if it has one.
func (c *Camera) applyEffects(view def.View, now int64, scales map[string]float64, customOffset offsetFunc) def.View {
	for _, a := range c.effects {
		if a.hasEnded(now) {
			continue
		}
		progress := float64(now-a.start) / float64(a.duration)
		intensity := float64(defaultIntensity)
		if a.Def.Intensity != nil {
			intensity = *a.Def.Intensity
		}

		offset := a.builtInOffset(progress, intensity, now)
		if a.Custom != nil && a.Custom.Current != nil {
			offset = customOffset(a.Custom.Current, progress, intensity, a.Def.Amount, a.direction)
		}

		strength := a.strength
		if scale, ok := scales[a.Def.Type]; ok {
			strength = float64(strength * scale)
		}
		view = addOffset(view, offset, strength)
	}
	return view
}

// addOffset moves a view by a multiple of an offset.
func addOffset(view, offset def.View, scale float64) def.View {
	return def.View{
		Position: view.Position.Add(offset.Position.Scale(scale)),
		Yaw:      view.Yaw + float64(offset.Yaw*scale),
		Pitch:    view.Pitch + float64(offset.Pitch*scale),
		Roll:     view.Roll + float64(offset.Roll*scale),
		FOV:      view.FOV + float64(offset.FOV*scale),
	}
}

// builtInOffset returns how an effect moves the view at a progress from 0 to 1. It is zero unless the type is built in.
func (a *activeEffect) builtInOffset(progress, intensity float64, now int64) (offset def.View) {
	fade := float64((1 - progress) * (1 - progress))
	switch a.Def.Type {
	case "shake":
		age := clock.Seconds(now - a.start)
		shake := geom.Vec3{X: noise(a.seed, 0, age), Y: noise(a.seed, 1, age), Z: noise(a.seed, 2, age)}
		offset.Position = shake.Scale(float64(intensity*fade) / max(1, shake.Length()))
	case "zoom":
		const rise = 0.2 // the share of a zoom spent going in
		if progress < rise {
			offset.FOV = float64(a.Def.Amount * smoothstep(progress/rise))
		} else {
			offset.FOV = float64(a.Def.Amount * (1 - smoothstep((progress-rise)/(1-rise))))
		}
	case "push":
		// Progress × fade peaks at 4/27, a third of the way through. This factor makes the peak the intensity.
		const toPeak = 27.0 / 4
		distance := float64(float64(float64(intensity*toPeak)*progress) * fade)
		offset.Position = a.direction.Scale(distance)
	}
	return offset
}
