package camera

import (
	"cmp"
	"math"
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

type playing struct {
	*Effect
	start, duration int64
	strength        float64 // from 0 to 1, by distance
	direction       geom.Vec3
	noise           uint64
}

const (
	defaultIntensity = 20
	defaultDuration  = 0.2
	mostPlaying      = 256
)

// Play starts an effect at a strength from 0 to 1. The direction is a unit vector or zero, and the
// seed varies a shake.
func (c *Camera) Play(e *Effect, strength float64, direction geom.Vec3, seed uint64, now int64) {
	c.effects = slices.DeleteFunc(c.effects, func(p playing) bool { return now >= p.start+p.duration })
	if len(c.effects) == mostPlaying {
		c.effects = slices.Delete(c.effects, 0, 1)
	}
	duration := max(1, clock.Micros(cmp.Or(e.Def.Duration, defaultDuration)))
	c.effects = append(c.effects, playing{e, now, duration, strength, direction, mix(seed^mix(uint64(now))) + uint64(len(c.effects))})
}

// Disturb adds the effects to a view, oldest first. Each type is scaled by its entry in scales, if it
// has one. The offset of a feature's own type comes from custom.
func (c *Camera) Disturb(view def.View, now int64, scales map[string]float64,
	custom func(t *Type, u, intensity, amount float64, direction geom.Vec3) def.View,
) def.View {
	for _, p := range c.effects {
		if now >= p.start+p.duration {
			continue
		}
		u, intensity := float64(now-p.start)/float64(p.duration), float64(defaultIntensity)
		if p.Def.Intensity != nil {
			intensity = *p.Def.Intensity
		}
		offset := p.offset(u, intensity, now)
		if p.Custom != nil && p.Custom.Current != nil {
			offset = custom(p.Custom.Current, u, intensity, p.Def.Amount, p.direction)
		}
		k := p.strength
		if scale, ok := scales[p.Def.Type]; ok {
			k = float64(k * scale)
		}
		view = def.View{
			Position: view.Position.Add(offset.Position.Scale(k)), FOV: view.FOV + float64(offset.FOV*k),
			Yaw: view.Yaw + float64(offset.Yaw*k), Pitch: view.Pitch + float64(offset.Pitch*k), Roll: view.Roll + float64(offset.Roll*k),
		}
	}
	return view
}

func (p *playing) offset(u, intensity float64, now int64) (v def.View) {
	const rise = 0.2 // the share of a zoom spent going in
	fade := float64((1 - u) * (1 - u))
	switch p.Def.Type {
	case "shake":
		age := clock.Seconds(now - p.start)
		shake := geom.Vec3{X: noise(p.noise, 0, age), Y: noise(p.noise, 1, age), Z: noise(p.noise, 2, age)}
		v.Position = shake.Scale(float64(intensity*fade) / max(1, shake.Length()))
	case "zoom":
		if u < rise {
			v.FOV = float64(p.Def.Amount * smooth(u/rise))
		} else {
			v.FOV = float64(p.Def.Amount * (1 - smooth((u-rise)/(1-rise))))
		}
	case "push":
		v.Position = p.direction.Scale(float64(float64(float64(intensity*6.75)*u) * fade))
	}
	return v
}

func smooth(x float64) float64 { return float64(float64(x*x) * (3 - float64(2*x))) }

// noise is smooth value noise in [-1, 1] along one axis.
func noise(seed, axis uint64, seconds float64) float64 {
	const knotsPerSecond = 25
	knot, between := math.Modf(float64(seconds * knotsPerSecond))
	at := func(n uint64) float64 { return float64(float64(mix(mix(seed)+n*3+axis)>>11)/(1<<52)) - 1 }
	from, to := at(uint64(knot)), at(uint64(knot)+1)
	return from + float64((to-from)*smooth(between))
}

// mix scrambles the bits of a number, with the constants of SplitMix64.
func mix(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
