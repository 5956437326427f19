package item

import (
	"cmp"
	"math"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/clock"
)

// pose gives a pickup's position and yaw as functions of time, so it costs nothing per tick and never drifts.
type pose struct {
	spin, amplitude, rate float64
	spunAt, bobbedAt      int64
	// lift is how far above its resting place the bobbing is centred.
	lift       float64
	thrownFrom geom.Vec3
	landsAt    int64
}

// A drop's arc.
const (
	flightTime   = clock.Second / 2
	flightHeight = 100
)

func (r *PickupRules) spin() float64 {
	const defaultSpin = 45
	return *cmp.Or(r.Def.Spin, new(float64(defaultSpin)))
}

// Pose returns where the pickup is seen now.
func (p *Pickup) Pose() (position geom.Vec3, yaw float64) {
	const turn = 360
	now, at := p.system.now(), &p.pose
	if yaw = math.Mod(p.body.Yaw+float64(at.spin*clock.Seconds(now-at.spunAt)), turn); yaw < 0 {
		yaw = math.Mod(yaw+turn, turn)
	}
	position = p.body.Position
	if now < at.landsAt {
		left := float64(at.landsAt-now) / flightTime
		position = position.Add(at.thrownFrom.Sub(position).Scale(left))
		position.Z += float64(float64(4*flightHeight*left) * (1 - left))
	} else {
		position.Z += at.lift + float64(at.amplitude*geom.Sin(float64(at.rate*clock.Seconds(now-at.bobbedAt))))
	}
	return position, yaw
}

// Motion describes its pose at all times from now.
func (p *Pickup) Motion() def.PickupMotion {
	at := &p.pose
	return def.PickupMotion{
		Yaw: p.body.Yaw, Spin: at.spin, SpunAt: clock.Seconds(at.spunAt),
		Position: p.body.Position.Add(geom.Vec3{Z: at.lift}), From: at.thrownFrom, LandsAt: clock.Seconds(at.landsAt),
		Amplitude: at.amplitude, Rate: at.rate, BobbedAt: clock.Seconds(at.bobbedAt),
	}
}

// Spin sets the degrees a second that it turns, from the yaw it has.
func (p *Pickup) Spin(rate float64) {
	_, p.body.Yaw = p.Pose()
	p.pose.spin, p.pose.spunAt = rate, p.system.now()
}

// Bob starts it bobbing, from the height it has. The rate is in radians a second.
func (p *Pickup) Bob(amplitude, rate float64) {
	if position, _ := p.Pose(); !p.landing.IsSet() {
		p.pose.lift, p.pose.bobbedAt = position.Z-p.body.Position.Z, p.system.now()
	}
	p.pose.amplitude, p.pose.rate = amplitude, rate
}

// Place puts it somewhere else, to spin and bob from there. What does not differ from its pose is left alone.
func (p *Pickup) Place(position geom.Vec3, yaw float64) {
	s := p.system
	seenAt, seenYaw := p.Pose()
	if yaw != seenYaw {
		p.body.Yaw, p.pose.spunAt = yaw, s.now()
	}
	if position != seenAt {
		p.body.Position, p.pose.lift, p.pose.bobbedAt, p.pose.landsAt = position, 0, s.now(), 0
		s.Timers.Stop(&p.landing)
		s.Scene.Moved(p.body)
		s.settle(p)
	}
}
