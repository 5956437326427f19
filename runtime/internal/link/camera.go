package link

import (
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/ability"
	"github.com/lyrebird/lyrebird/runtime/internal/camera"
	"github.com/lyrebird/lyrebird/runtime/internal/motion"
	"github.com/lyrebird/lyrebird/runtime/internal/names"
)

func linkCameraMode(p place, d *def.CameraMode) *def.CameraMode {
	p.in("fov").within(d.FOV, 0, 180)
	p.in("blend_time").atLeast(d.BlendTime, 0)
	p.in("offset").vector(d.Offset)
	p.finite(d.Yaw, d.Pitch, d.Roll)
	return d
}

func linkCameraEffectType(p place, d *def.CameraEffectType) *camera.Type {
	if d.Offset == nil {
		p.fail("it has no offset function", "give it one")
	}
	return &camera.Type{Def: d, At: p.Origin}
}

// cameraEffect links a cue's use of a camera effect, whose type is built in or a feature's own.
func (p place) cameraEffect(d def.CameraEffect) camera.Effect {
	p.in("duration").atLeast(d.Duration, 0)
	p.in("radius").atLeast(d.Radius, 0)
	p.in("intensity").within(ability.Level(d.Intensity), -motion.Farthest, motion.Farthest)
	p.in("amount").within(d.Amount, -motion.Farthest, motion.Farthest)
	if slices.Contains(camera.BuiltIn(), d.Type) {
		return camera.Effect{Def: d}
	}
	slot := p.CameraEffects.Slot(d.Type)
	if read(p, slot) == nil {
		known := p.CameraEffects.IDs((*camera.TypeSlot).IsStaged)
		p.in("type").fault(names.Unknown(p.CameraEffects.Kind, d.Type, append(known, camera.BuiltIn()...)))
	}
	return camera.Effect{Def: d, Custom: slot}
}
