package specgen

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// heldInput is a line that gives an entity input for the next tick. It is dropped if the entity is destroyed before then.
type heldInput struct {
	entity def.Entity
	code   string
}

// input writes a line that counts as one of the spec's inputs.
func (s *script) input(format string, args ...any) {
	s.spec.Inputs++
	s.line(format, args...)
}

// writeInput writes an input that the game is about to get. One that the game will pass over is left out, since
// from a spec it would be an error.
func (s *script) writeInput(i int) {
	in := s.inputs[i]
	switch in.Kind {
	case bindings.ReloadInput:
		before := s.playback.Game().Catalog().Folders()
		s.pending = func() { s.reload(before) }
	case bindings.EvalInput:
		s.console(in)
	case bindings.ToggleInput:
		if _, installed := s.playback.Game().Catalog().Folders()[in.Feature]; installed {
			method := "deactivate_feature"
			if in.On {
				method = "activate_feature"
			}
			s.input("world:%s(%s)", method, quote(in.Feature))
		}
	case bindings.CommandInput:
		if in.Command.Kind == runtime.Join {
			s.pending = func() { s.join(in) }
		} else if e := s.playback.Entity(in.Target); s.world.Exists(e) {
			in.Command.Other = s.playback.Entity(in.Other)
			s.command(e, in.Command)
		}
	}
}

// command writes a command to an entity that exists, or holds it until the tick that reads it.
func (s *script) command(e def.Entity, c runtime.Command) {
	hold := func(method string, args ...string) {
		s.held = append(s.held, heldInput{e, fmt.Sprintf("%s:%s(%s)", s.entity(e), method, strings.Join(args, ", "))})
	}
	if c.Kind == runtime.Press || c.Kind == runtime.Release || c.Kind == runtime.Send {
		// These name a tag, and the game passes over one that it does not know.
		if _, err := s.world.TagsMatch(nil, c.Name); err != nil {
			return
		}
	}
	switch c.Kind {
	case runtime.KeyDown:
		hold("key_down", quote(c.Name))
	case runtime.KeyUp:
		hold("key_up", quote(c.Name))
	case runtime.Press:
		hold("press", quote(c.Name))
	case runtime.Release:
		hold("release", quote(c.Name))
	case runtime.ConfirmTarget:
		hold("confirm_target")
	case runtime.CancelTarget:
		hold("cancel_target")
	case runtime.Aim:
		if geom.IsFinite(c.Yaw + c.Pitch) {
			hold("aim", number(c.Yaw), number(c.Pitch))
		}
	case runtime.Move:
		if geom.IsFinite(c.Direction.X + c.Direction.Y + c.Direction.Z) {
			hold("move", vector(c.Direction))
		}
	case runtime.Point:
		args := []string{vector(c.Position)}
		if s.world.Exists(c.Other) {
			args = append(args, s.entity(c.Other))
		}
		if geom.IsFinite(c.Position.X + c.Position.Y + c.Position.Z) {
			hold("point", args...)
		}
	case runtime.Send:
		hold("send_input", quote(c.Name), s.value(c.Payload))
	case runtime.Click, runtime.Close:
		if args, ok := s.screenArguments(e, c); ok {
			hold(c.Kind.Name(), args...)
		}
	case runtime.Leave:
		if slices.Contains(s.world.Players(), e) {
			s.input("%s:destroy() -- leaves", s.entity(e))
		}
	case runtime.GoAway, runtime.ComeBack:
		if slices.Contains(s.world.Players(), e) {
			s.input("world:set_away(%s, %t)", s.entity(e), c.Kind == runtime.GoAway)
		}
	case runtime.SignOff:
		if slices.Contains(s.world.Players(), e) {
			s.input("world:sign_off(%s, %s)", s.entity(e), quote(c.Name))
		}
	case runtime.CatchUp:
		if slices.Contains(s.world.Players(), e) {
			s.fallBehind(e, c.Profile)
		}
	case runtime.ScaleCamera:
		s.input("%s:scale_camera(%s, %s)", s.entity(e), quote(c.Name), number(c.Scale))
	default:
		// A spec that left the command out would pass or fail for reasons of its own.
		s.input("error(%s)", quote("the recording has the command "+c.Kind.Name()+" here, for which there is no Lua"))
	}
}

// screenArguments returns those of a click or a close, unless the game will pass it over.
func (s *script) screenArguments(player def.Entity, c runtime.Command) (args []string, ok bool) {
	var err error
	s.world.Observe(func() { _, err = s.world.Screen(player, c.Name) })
	args = []string{quote(c.Name)}
	if c.Kind == runtime.Close {
		return args, err == nil
	}
	args = append(args, s.value(c.Payload.Field("key")))
	if value := c.Payload.Field("value"); value != nil {
		args = append(args, s.value(value))
	}
	return args, err == nil && c.Payload.Field("key") != nil
}

var notInName = regexp.MustCompile(`[^a-z0-9]+`)

// reservedNames are those that a player's variable must not hide.
var reservedNames = strings.Fields("assert describe error guests ipairs it math use_world vec3 world")

// join writes the line that makes a player, once the game has made it, and keeps the player in a variable.
func (s *script) join(in bindings.RecordedInput) {
	player := s.playback.Entity(in.Target)
	if player == 0 {
		s.refusedJoin(in.Command)
		return
	}
	name := s.variableFor(in.Command.Name)
	// A Lua function has room for 200 locals.
	const mostLocals = 150
	if len(s.names) == mostLocals {
		s.line("local guests = {}")
	}
	if len(s.names) >= mostLocals {
		name = fmt.Sprintf("guests[%d]", len(s.names)-mostLocals+1)
		s.input("%s = %s", name, s.joining(player, in.Command))
	} else {
		s.input("local %s = %s", name, s.joining(player, in.Command))
	}
	s.names[player.ID()] = name
}

// variableFor makes a player's name into that of a Lua variable which hides nothing.
func (s *script) variableFor(player string) string {
	stem := strings.Trim(notInName.ReplaceAllString(strings.ToLower(player), "_"), "_")
	if !identifier.MatchString(stem) {
		stem = strings.TrimSuffix("player_"+stem, "_")
	}
	inUse := slices.Concat(keywords, reservedNames, slices.Collect(maps.Values(s.names)))
	for _, f := range functions {
		inUse = append(inUse, f.name)
	}
	name := stem
	for n := 2; slices.Contains(inUse, name); n++ {
		name = fmt.Sprint(stem, "_", n)
	}
	return name
}

// joining returns the call that makes a player. An account is noise in a spec, unless some script may read it.
func (s *script) joining(player def.Entity, c runtime.Command) string {
	method, args := "join", []string{quote(c.Name)}
	if s.readsAccounts {
		info, _ := s.world.Info(player)
		method = "join_as_client"
		args = append(args, quote(info.Account))
	}
	if options := s.joinOptions(c.Profile); options != "" {
		args = append(args, options)
	}
	return fmt.Sprintf("world:%s(%s)", method, strings.Join(args, ", "))
}

func (s *script) console(in bindings.RecordedInput) {
	globals := "nil"
	if len(in.Globals) > 0 {
		globals = fields(in.Globals, "    ", func(t bindings.RecordedTarget) string {
			if e := s.playback.Entity(t); s.world.Exists(e) {
				return s.entity(e)
			}
			return "false"
		})
	}
	switch {
	case in.Feature != "":
		s.input("world:console(%s, %s, %s)", quote(in.Line), globals, quote(in.Feature))
	case len(in.Globals) > 0:
		s.input("world:console(%s, %s)", quote(in.Line), globals)
	default:
		s.input("world:console(%s)", quote(in.Line))
	}
}

// entity returns an expression for an entity as it is now.
func (s *script) entity(e def.Entity) string {
	info, _ := s.world.Info(e)
	switch {
	case s.names[e.ID()] != "":
		return s.names[e.ID()]
	case e == s.world.Game():
		return "world.game"
	case info.Player != 0:
		return s.entity(info.Player) + ".pawn"
	case s.isFirstCalled(e, s.world.Players()):
		return fmt.Sprintf("%s(%s)", s.use("player"), quote(info.Name))
	case s.isFirstCalled(e, s.world.Find(nil)):
		return fmt.Sprintf("%s(%s)", s.use("named"), quote(info.Name))
	}
	return fmt.Sprintf("%s(%d)", s.use("entity"), e.ID())
}

// isFirstCalled reports whether an entity is the first in a list to have its name.
func (s *script) isFirstCalled(e def.Entity, list []def.Entity) bool {
	own, _ := s.world.Info(e)
	i := slices.IndexFunc(list, func(other def.Entity) bool {
		info, _ := s.world.Info(other)
		return info.Name == own.Name
	})
	return i >= 0 && list[i] == e
}

// value returns an expression for plain data. An entity that no longer exists is nil.
func (s *script) value(data any) string {
	switch v := data.(type) {
	case bool:
		return fmt.Sprint(v)
	case float64:
		return number(v)
	case string:
		return quote(v)
	case geom.Vec3:
		return vector(v)
	case def.Entity:
		if e := s.playback.Entity(bindings.RecordedTarget{Entity: v}); s.world.Exists(e) {
			return s.entity(e)
		}
	case *plain.Table:
		var items []string
		for k, item := range v.All() {
			if name, isText := k.(string); isText {
				items = append(items, key(name)+" = "+s.value(item))
			} else if len(items) < v.Len() {
				items = append(items, s.value(item))
			} else {
				items = append(items, "["+s.value(k)+"] = "+s.value(item))
			}
		}
		return table(items)
	}
	return "nil"
}
