package item

import (
	"math"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/clock"
)

// pose gives a pickup's position and yaw as functions of time, so it costs nothing per tick and never drifts. Its times are
// in microseconds.
type pose struct {
	// spin is in degrees a second, from the body's yaw at spunAt.
	spin   float64
	spunAt int64

	// It bobs by amplitude × sin(rate × the seconds since bobbedAt), around a point that is lift above its resting place.
	amplitude, rate, lift float64
	bobbedAt              int64

	// Until landsAt, it is on its arc from thrownFrom.
	thrownFrom geom.Vec3
	landsAt    int64
}

// The arc of a pickup that is thrown.
const (
	flightTime   = clock.Second / 2
	flightHeight = 100
)

// Pose returns where the pickup is seen now. The yaw is in [0, 360).
func (p *Pickup) Pose() (position geom.Vec3, yaw float64) {
	now := p.system.now()
	at := &p.pose
	turned := float64(at.spin * clock.Seconds(now-at.spunAt))
	yaw = math.Mod(p.body.Yaw+turned, fullTurn)
	if yaw < 0 {
		yaw = math.Mod(yaw+fullTurn, fullTurn)
	}

	position = p.body.Position
	if now < at.landsAt {
		shareLeft := float64(at.landsAt-now) / flightTime
		position = position.Add(at.thrownFrom.Sub(position).Scale(shareLeft))
		position.Z += float64(float64(4*flightHeight*shareLeft) * (1 - shareLeft))
	} else {
		phase := float64(at.rate * clock.Seconds(now-at.bobbedAt))
		position.Z += at.lift + float64(at.amplitude*geom.Sin(phase))
	}
	return position, yaw
}

// Motion describes its pose at all times from now.
func (p *Pickup) Motion() def.PickupMotion {
	at := &p.pose
	return def.PickupMotion{
		Yaw:       p.body.Yaw,
		Spin:      at.spin,
		SpunAt:    clock.Seconds(at.spunAt),
		Position:  p.body.Position.Add(geom.Vec3{Z: at.lift}),
		From:      at.thrownFrom,
		LandsAt:   clock.Seconds(at.landsAt),
		Amplitude: at.amplitude,
		Rate:      at.rate,
		BobbedAt:  clock.Seconds(at.bobbedAt),
	}
}

// Spin sets the degrees a second that it turns, from the yaw it has.
func (p *Pickup) Spin(rate float64) {
	_, p.body.Yaw = p.Pose()
	p.pose.spin = rate
	p.pose.spunAt = p.system.now()
}

// Bob starts it bobbing from the height it has, or once it lands if it is flying. The rate is in radians a second.
func (p *Pickup) Bob(amplitude, rate float64) {
	if !p.landing.IsSet() {
		position, _ := p.Pose()
		p.pose.lift = position.Z - p.body.Position.Z
		p.pose.bobbedAt = p.system.now()
	}
	p.pose.amplitude = amplitude
	p.pose.rate = rate
}

// Place puts it somewhere else, to spin and bob from there, and ends its flight. A position or yaw that is the one it is
// seen at is left alone, so that a script can set one of them and pass the other back.
func (p *Pickup) Place(position geom.Vec3, yaw float64) {
	s := p.system
	seenAt, seenYaw := p.Pose()
	if yaw != seenYaw {
		p.body.Yaw = yaw
		p.pose.spunAt = s.now()
	}
	if position == seenAt {
		return
	}

	p.body.Position = position
	p.pose.lift = 0
	p.pose.bobbedAt = s.now()
	p.pose.landsAt = 0
	s.Timers.Stop(&p.landing)
	s.scene.Moved(p.body)
	s.makeAvailable(p)
}
