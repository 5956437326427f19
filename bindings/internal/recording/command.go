package recording

import (
	"errors"
	"fmt"
	"slices"

	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// A command's kind has the same number here as in the runtime, up to ScaleCamera. The runtime's next is Call, which cannot
// be recorded, where a recording has three kinds of its own. So the later ones are shifted, and a new one needs no entry.
const shiftAfterCall = GoAway - Kind(runtime.GoAway)

// kindOf returns the kind of input that a command is recorded as, or zero if it cannot be.
func kindOf(k runtime.CommandKind) Kind {
	switch {
	case k == runtime.Call || k.Name() == "":
		return 0
	case k < runtime.Call:
		return Kind(k)
	default:
		return Kind(k) + shiftAfterCall
	}
}

// commandKind is the inverse of kindOf. It returns zero for an input that is no command of this release.
func (k Kind) commandKind() runtime.CommandKind {
	command := runtime.CommandKind(k)
	if k >= GoAway {
		command = runtime.CommandKind(k - shiftAfterCall)
	}
	if kindOf(command) != k {
		return 0
	}
	return command
}

// isCommand reports whether an input of this kind is a runtime.Command.
func (k Kind) isCommand() bool { return k.commandKind() != 0 }

// keepsEveryField reports whether a kind of command is recorded whole. The first kinds keep only the fields that they
// read, and the files that exist fix which those are.
func keepsEveryField(k runtime.CommandKind) bool { return k > runtime.ComeBack }

// numbers returns the numbers of a command that are recorded. A new one goes last.
func numbers(c *runtime.Command) []*float64 {
	aim := []*float64{&c.Yaw, &c.Pitch}
	direction := []*float64{&c.Direction.X, &c.Direction.Y, &c.Direction.Z}
	scale := []*float64{&c.Scale}
	position := []*float64{&c.Position.X, &c.Position.Y, &c.Position.Z}
	switch {
	case keepsEveryField(c.Kind):
		return slices.Concat(aim, direction, scale, position)
	case c.Kind == runtime.Aim:
		return aim
	case c.Kind == runtime.Move:
		return direction
	case c.Kind == runtime.ScaleCamera:
		return scale
	}
	return nil
}

// FromCommand returns a command as an input, without its tick and target. One that cannot be recorded has Kind 0.
func FromCommand(c runtime.Command) (Input, error) {
	in := Input{Kind: kindOf(c.Kind), Name: c.Name, Account: c.Account, SecretHash: c.SecretHash, Profile: c.Profile, Revision: c.Revision}
	isAnswered := c.Kind == runtime.Join || c.Kind == runtime.ComeBack || keepsEveryField(c.Kind)
	in.On = isAnswered && c.Joined != nil
	if keepsEveryField(c.Kind) {
		in.Other.Entity = uint64(c.Other)
	}
	for _, n := range numbers(&c) {
		in.Numbers = append(in.Numbers, *n)
	}
	if c.Payload == nil || c.Kind != runtime.Send && !keepsEveryField(c.Kind) {
		return in, nil
	}
	var err error
	in.Payload, err = encodePayload(c.Payload)
	if err != nil {
		return in, fmt.Errorf("the payload of %s %w", c.Name, err)
	}
	return in, nil
}

// Command returns the command that an input is. It must be of such a kind.
func (in *Input) Command() (runtime.Command, error) {
	c := runtime.Command{Kind: in.Kind.commandKind()}
	err := in.fill(&c)
	return c, err
}

// fill sets the fields of a command that has its kind.
func (in *Input) fill(c *runtime.Command) (err error) {
	c.Entity = def.Entity(in.Target.Entity)
	c.Other = def.Entity(in.Other.Entity)
	c.Name = in.Name
	c.Account = in.Account
	c.SecretHash = in.SecretHash
	c.Profile = in.Profile
	c.Revision = in.Revision
	fields := numbers(c)
	if len(fields) != len(in.Numbers) {
		return errors.New("a command has the wrong count of numbers")
	}
	for i, field := range fields {
		*field = in.Numbers[i]
	}
	if in.Payload != nil {
		c.Payload, err = decodePayload(in.Payload)
	}
	return err
}
