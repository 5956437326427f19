package kinds

import (
	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/runtime/def"
)

var cameraEffectKind = newKind("camera_effect", "A type of camera effect, beside shake, zoom and push.",
	cameraEffectType, func(f *def.Feature) *[]*def.CameraEffectType { return &f.CameraEffects }).noFieldType()

var cameraEffectType = record("CameraEffectType", func(t *def.CameraEffectType) []entry {
	const signature = "fun(u: number, effect: { intensity: number, amount: number, direction: lyrebird.vec3 }): lyrebird.ViewOffset?"
	return []entry{
		field("offset", callback(signature, Script.CameraOffset), &t.Offset,
			"Returns what to add to the view when the fraction `u` of the duration has passed.").required(),
	}
})

// CameraEffectName names a built-in type of camera effect, or a feature's own.
var CameraEffectName = nameOf("camera_effect").with(func(t *schema.Type) { t.Words = []string{"shake", "zoom", "push"} })

// cameraEffect is one use of a type of camera effect, in a cue handler.
var cameraEffect = record("CameraEffect", func(e *def.CameraEffect) []entry {
	direction := enum(word("hit_normal", def.AlongHitNormal), word("source", def.AlongSource), word("none", def.NoDirection))
	return []entry{
		field("type", CameraEffectName, &e.Type, "`shake`, `zoom`, `push` or a type of your own.").required().short(),
		field("intensity", pointer(number), &e.Intensity, "").runtimeDefault(20.0),
		field("duration", positive, &e.Duration, "").runtimeDefault(0.2),
		field("amount", number, &e.Amount, "What a zoom adds to the field of view.").or(0.0),
		field("radius", positive, &e.Radius, "Reach every camera this near, fading with distance."),
		field("direction", direction, &e.Direction, "").or("hit_normal"),
	}
})
