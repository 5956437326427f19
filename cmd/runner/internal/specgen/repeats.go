package specgen

import (
	"context"
	"strings"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/geom"
)

// skipRepeats leaves out the inputs that set a control to what it was already. A page sends its camera's scales whenever it
// gets a player, and a quick load or a play-on lets go of every key, held or not.
//
// Such an input can still matter: a release ends the wait of a cast that a script began. So none is left out unless every
// event and the last hash stay the same.
func (j *job) skipRepeats(ctx context.Context, first *survey) {
	repeats := findRepeats(j.inputs)
	if len(repeats) == 0 {
		return
	}
	same, _, _ := j.playsTheSame(ctx, repeats, first) // after an error it is false
	if same {
		j.skipped = repeats
	}
}

// control is something of a target's that stays as an input has set it: a key, an input tag, its steering or a camera's scale.
type control struct {
	target bindings.RecordedTarget
	// kind is that of the command that takes it from its rest.
	kind runtime.CommandKind
	name string
}

// findRepeats returns the indices of the inputs that put a control to rest when it is at rest,
// or that give a camera the scale that it has.
func findRepeats(inputs []bindings.RecordedInput) map[int]bool {
	repeats := map[int]bool{}
	inUse := map[control]bool{}
	scales := map[control]float64{}
	for i, in := range inputs {
		c, atRest := controlOf(in)
		isSameScale := c.kind == runtime.ScaleCamera && inUse[c] && scales[c] == in.Command.Scale
		if isSameScale || atRest && !inUse[c] {
			repeats[i] = true
		}
		inUse[c] = !atRest
		scales[c] = in.Command.Scale
	}
	return repeats
}

// controlOf returns the control that an input sets, and whether it puts that to rest. An input that sets none gives false.
func controlOf(in bindings.RecordedInput) (c control, atRest bool) {
	command := in.Command
	c = control{target: in.Target, kind: command.Kind, name: strings.ToLower(command.Name)}
	if in.Target.Player != 0 {
		c.target = bindings.RecordedTarget{Player: in.Target.Player} // a player's input reaches its pawn too
	}

	switch command.Kind {
	case runtime.KeyUp:
		c.kind = runtime.KeyDown
		return c, true
	case runtime.Release:
		c.kind = runtime.Press
		return c, true
	case runtime.Move:
		return c, command.Direction == geom.Vec3{}
	case runtime.ScaleCamera:
		return c, command.Scale == 1
	}
	return c, false
}
