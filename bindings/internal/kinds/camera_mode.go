package kinds

import "github.com/lyrebird/lyrebird/runtime/def"

var cameraModeKind = newKind("camera_mode", "A way of looking from a pawn's eye.",
	cameraMode, func(f *def.Feature) *[]*def.CameraMode { return &f.CameraModes })

var cameraMode = record("CameraMode", func(m *def.CameraMode) []entry {
	blend := enum(
		word("linear", def.Linear),
		word("ease_in", def.EaseIn),
		word("ease_out", def.EaseOut),
		word("ease_in_out", def.EaseInOut),
	)
	return []entry{
		field("fov", positive, &m.FOV, "").runtimeDefault(80.0),
		field("offset", vector, &m.Offset, "From the eye, in the frame of the view."),
		field("yaw", number, &m.Yaw, "Added to the aim, unless the mode is `fixed`.").or(0.0),
		field("pitch", number, &m.Pitch, "Added to the aim, unless the mode is `fixed`.").or(0.0),
		field("roll", number, &m.Roll, "").or(0.0),
		field("blend_time", notNegative, &m.BlendTime, "").or(0.0),
		field("blend", blend, &m.Blend, "").or("linear"),
		field("fixed", boolean, &m.Fixed, "Its yaw and pitch are the world's, and movement keys walk along the screen.").or(false),
		field("cursor", boolean, &m.Cursor, "Clients leave the pointer free, and set `entity.cursor` and `entity.pointed`.").or(false),
	}
})
