package api

import (
	"cmp"
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/kinds"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/bindings/internal/value"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// describeEntity gathers the members of entities, most of which are in the file of their topic.
func describeEntity() *Object {
	o := &Object{
		Name:  "entity",
		Class: "Entity",
		Doc:   "A pawn, a player, a pickup, a structure or the game. It is `==` only to itself, and works as a key.",
		Colon: true,
		is:    isHandle[def.Entity],
		Members: slices.Concat(
			entityBasics(),
			entityPose(),
			entityTags(),
			entityEffects(),
			entityAbilities(),
			entityInput(),
			entityNavigation(),
			entityItems(),
			entityExports(),
			entityBuilding(),
			entityView(),
			entityVisibility(),
			playerScreens(),
			playerMessages(),
			playerProfiles(),
			timers("it", Call.self),
		),
	}
	return o.Build(map[string]lua.LGFunction{"__tostring": entityToString})
}

func entityToString(L *lua.LState) int {
	e := value.RefOf(L.Get(1)).Handle.(def.Entity)
	name := "destroyed"
	if info, err := Of(L).Host.World.Info(e); err == nil {
		name = info.Name
	}
	L.Push(lua.LString(fmt.Sprintf("%v (%s)", e, name)))
	return 1
}

// info describes the entity that a member was reached through.
func (c Call) info() runtime.Info {
	info, err := c.world().Info(c.self())
	c.check(err)
	return info
}

// playerInfo describes the player that possesses an entity, or else the entity.
func (c Call) playerInfo() runtime.Info {
	info, err := c.world().Info(cmp.Or(c.info().Player, c.self()))
	c.check(err)
	return info
}

// entityBasics lists the members for an entity's identity, life, components and events.
func entityBasics() []*Member {
	return []*Member{
		property("id: integer",
			"A serial that is never reused. Readable after it is destroyed.",
			func(c Call) lua.LValue { return lua.LNumber(c.self().ID()) }),
		property("exists: boolean",
			"False once it is destroyed.",
			func(c Call) lua.LValue { return lua.LBool(c.world().Exists(c.self())) }),
		property("name: string",
			"A player's name, which its pawn shares, or the name it was spawned with, or its definition's.",
			func(c Call) lua.LValue { return lua.LString(c.info().Name) }),
		property("definition: string?",
			"The ID of the pawn, pickup or structure that it was spawned as.",
			func(c Call) lua.LValue {
				return optionalText(c.info().Definition)
			}),
		property("pawn: Entity?",
			"The pawn that a player possesses.",
			func(c Call) lua.LValue { return c.entityValue(c.info().Pawn) }),
		property("player: Entity?",
			"The player that possesses a pawn.",
			func(c Call) lua.LValue { return c.entityValue(c.info().Player) }),
		property("account: string?",
			"An ID of a client's player, or of a pawn's, that outlasts saves. Nil for one that a script joined.",
			func(c Call) lua.LValue { return optionalText(c.playerInfo().Account) }),
		property("away: boolean",
			"Whether a player, or a pawn's, waits in a saved world for its client. It takes no place under `max_players`.",
			func(c Call) lua.LValue { return lua.LBool(c.playerInfo().Away) }),
		Function("spawn(pawn?: string, options?: SpawnOptions): Entity",
			"For a player: replaces its pawn with a new one, by default the experience's at the next spawn point.",
			func(c Call) int {
				pawn := ""
				optionsAt := 2 // or 1, if the pawn is left out
				if c.Arg(1).Type() == lua.LTTable {
					optionsAt = 1
				} else if c.given(1) {
					pawn = c.definition(1)
				}
				var how *def.Spawn
				if options := c.options(optionsAt, kinds.SpawnOptions.Type); options != nil {
					how = new(kinds.SpawnOptions.Decode(options))
				}
				c.charge(spawnCost)
				spawned, err := c.world().SpawnFor(c.self(), pawn, how)
				c.check(err)
				return c.Return(c.entityValue(spawned))
			}),
		Function("possess(pawn?: Entity)",
			"For a player: takes a pawn, or with nil lets go of its own.",
			func(c Call) int {
				var pawn def.Entity
				if c.given(1) {
					pawn = c.entity(1)
				}
				return c.done(c.world().Possess(c.self(), pawn))
			}),
		Function("destroy()",
			"Cancels its casts, and removes its components, its effects and then it. A player takes its pawn along.",
			func(c Call) int {
				return c.done(c.world().Destroy(c.self()))
			}),
		Function("last_seen(): Sighting?",
			"What it is now, or for a destroyed one, what it was while an effect names it as its source. Otherwise nil.",
			func(c Call) int {
				c.charge(spawnCost)
				seen, ok := c.world().LastSeen(c.self())
				if !ok {
					return c.Return(lua.LNil)
				}
				return c.Return(c.record(
					"name", seen.Name, "definition", seen.Definition, "player", seen.Player, "position", seen.Position,
					"tags", value.Strings(seen.Tags), "attributes", numbersValue(seen.Attributes),
				))
			}),
		Function("component(name: string): table?",
			"The live fields of one of its components, or nil.",
			func(c Call) int {
				id := c.definition(1)
				fields, err := c.world().Component(c.self(), id)
				c.check(err)
				return c.Return(c.componentValue(id, fields))
			}),
		Function("send(tag: string, payload?: table): table",
			"Runs listeners, triggers and waits, and returns the payload as they left it.",
			func(c Call) int {
				payload := cmp.Or(c.payload(2), &plain.Table{})
				c.charge(changeCost)
				c.check(c.world().Send(c.self(), c.Text(1), payload))
				return c.Return(c.Host.Bridge.Live(payload, "payload"))
			}),
		Function("widgets(): Widget[]",
			"The widgets that features gave its display.",
			func(c Call) int {
				return c.Return(value.List(c.info().Widgets, c.widgetValue))
			}),
	}
}

func (s *Script) widgetValue(w def.Widget) lua.LValue {
	t := s.Host.Bridge.Record(
		"type", w.Type, "label", w.Label, "attribute", w.Attribute, "max", w.Max,
		"ability", w.Ability, "input", w.Input, "slot", w.Slot, "color", w.Color,
	)
	if w.Range != 0 {
		t.RawSetString("range", lua.LNumber(w.Range))
	}
	return t
}

func (c Call) pose() runtime.Pose {
	pose, err := c.world().Pose(c.self())
	c.check(err)
	return pose
}

// posePart describes a part of the pose that can be assigned. Poses pass by value, which keeps them off the heap.
func posePart(signature, doc string, get func(runtime.Pose) lua.LValue, set func(Call, *runtime.Pose)) *Member {
	return property(signature, doc, func(c Call) lua.LValue { return get(c.pose()) }).assignable(func(c Call) {
		pose := c.pose()
		set(c, &pose)
		c.check(c.world().SetPose(c.self(), pose))
	})
}

// entityPose lists the members for where an entity is, and where it aims.
func entityPose() []*Member {
	return []*Member{
		posePart("position: vec3",
			"A pawn's feet, or the centre of a structure.",
			func(p runtime.Pose) lua.LValue { return value.Vector(p.Position) },
			func(c Call, p *runtime.Pose) { p.Position = c.vector(1) }),
		posePart("velocity: vec3",
			"Used by the movement and projectile components. Give it some `z` to jump, or `x` and `y` to shove it.",
			func(p runtime.Pose) lua.LValue { return value.Vector(p.Velocity) },
			func(c Call, p *runtime.Pose) { p.Velocity = c.vector(1) }),
		posePart("yaw: number",
			"Positive turns X toward Y.",
			func(p runtime.Pose) lua.LValue { return lua.LNumber(p.Yaw) },
			func(c Call, p *runtime.Pose) { p.Yaw = c.number(1) }),
		posePart("pitch: number",
			"Positive looks up.",
			func(p runtime.Pose) lua.LValue { return lua.LNumber(p.Pitch) },
			func(c Call, p *runtime.Pose) { p.Pitch = c.number(1) }),
		property("forward: vec3",
			"The unit vector of its aim.",
			func(c Call) lua.LValue {
				pose := c.pose()
				return value.Vector(geom.Direction(pose.Yaw, pose.Pitch))
			}),
		property("eye: vec3",
			"Where its aim starts.",
			func(c Call) lua.LValue { return value.Vector(c.pose().Eye) }),
		property("size: vec3",
			"Its box. That of the game, a player or a pickup is zero.",
			func(c Call) lua.LValue { return value.Vector(c.info().Size) }),
		property("grounded: boolean",
			"Whether the movement component has it on a floor.",
			func(c Call) lua.LValue { return lua.LBool(c.pose().Grounded) }),
		Function("target(targeting: Targeting): Target",
			"What it aims at now.",
			func(c Call) int {
				c.charge(changeCost)
				target, err := c.world().Target(c.self(), c.targeting(c.read(1, kinds.Targeting)))
				c.check(err)
				return c.Return(c.targetValue(target))
			}),
	}
}

// targeting reads how a target is chosen. Without a range, any shape but a sphere reaches far.
func (c Call) targeting(n *schema.Node) def.Targeting {
	const farAim = 10_000
	c.checkShapeFields(n)
	t := def.Targeting{
		Shape:         def.TargetShape(n.Choice("shape")),
		Range:         n.Number("range"),
		Radius:        n.Number("radius"),
		Confirm:       !n.IsFalse("confirm"),
		FromCrosshair: n.Text("from") == "crosshair",
		Angle:         kinds.DefaultConeAngle,
		Size:          n.Vector("size"),
		LineOfSight:   n.Is("line_of_sight"),
	}
	if n.Get("angle") != nil {
		t.Angle = n.Number("angle")
	}
	if n.Get("range") == nil && t.Shape != def.TargetSphere {
		t.Range = farAim
	}
	if r := kinds.Requirement(n.Get("requires")); r != nil {
		t.Requires = *r
	}
	return t
}

// checkShapeFields refuses a measure that a targeting's shape would ignore. The first four shapes have always taken a
// range and a radius, so those stay.
func (c Call) checkShapeFields(n *schema.Node) {
	shape := n.Text("shape")
	ignored, measures := []string{"angle", "size"}, "range and radius"
	switch shape {
	case "cone":
		ignored, measures = []string{"radius", "size"}, "range and angle"
	case "box":
		ignored, measures = []string{"range", "radius", "angle"}, "size"
	}
	for _, name := range ignored {
		if n.Get(name) != nil {
			sandbox.Raise(c.L, "%s: the shape %s has no %s; it is measured by %s", c.member.label, shape, name, measures)
		}
	}
}

func (s *Script) targetValue(t *def.Target) lua.LValue {
	var first def.Entity
	if len(t.Entities) > 0 {
		first = t.Entities[0]
	}
	all := s.Host.Bridge.Entities(t.Entities)
	return s.Host.Bridge.Record("position", t.Position, "normal", t.Normal, "entity", first, "entities", all)
}

// entityTags lists the members that read and change an entity's tags.
func entityTags() []*Member {
	counts := func(c Call) (total, exact int) {
		total, exact, err := c.world().TagCount(c.self(), c.Text(1))
		c.check(err)
		return total, exact
	}
	return []*Member{
		Function("has_tag(tag: string): boolean",
			"Whether it holds the tag, or one below it.",
			func(c Call) int {
				total, _ := counts(c)
				return c.Return(lua.LBool(total > 0))
			}),
		Function("has_tag_exact(tag: string): boolean",
			"Whether it holds the tag itself.",
			func(c Call) int {
				_, exact := counts(c)
				return c.Return(lua.LBool(exact > 0))
			}),
		Function("tag_count(tag: string): integer",
			"How many times it holds the tag and those below it.",
			func(c Call) int {
				total, _ := counts(c)
				return c.Return(lua.LNumber(total))
			}),
		Function("tags(): string[]",
			"The tags it holds, sorted.",
			func(c Call) int {
				tags, err := c.world().Tags(c.self())
				c.check(err)
				return c.Return(value.Strings(tags))
			}),
		Function("matches(requirement: Requirement): boolean",
			"Whether its tags meet a requirement.",
			func(c Call) int {
				if !c.given(1) {
					c.read(1, kinds.AllOf.Type) // raises the schema's error for a missing requirement
				}
				return c.answer(c.world().Matches(c.self(), c.requirement(1)))
			}),
		Function("add_tag(tag: string)",
			"Counts the tag once more, until it is removed or this feature is turned off.",
			func(c Call) int {
				return c.done(c.world().AddTag(c.self(), c.Text(1), c.origin(c.L)))
			}),
		Function("remove_tag(tag: string): boolean",
			"Undoes one `add_tag`, or takes a spawn tag. One that an effect or ability grants stays.",
			func(c Call) int {
				return c.answer(c.world().RemoveTag(c.self(), c.Text(1), c.origin(c.L)))
			}),
	}
}

// entityView lists an entity's members for cues and its camera.
func entityView() []*Member {
	return []*Member{
		Function("cue(tag: string, params?: CueParams)",
			"Sends a cue to its handlers at once.",
			func(c Call) int {
				c.charge(changeCost)
				return c.done(c.world().Cue(c.self(), c.Text(1), cueOf(c.options(2, kinds.CueParams))))
			}),
		Function("active_cues(): string[]",
			"The cues of its lasting effects, oldest first.",
			func(c Call) int {
				cues, err := c.world().ActiveCues(c.self())
				c.check(err)
				return c.Return(value.Strings(cues))
			}),
		Function("view(): View",
			"What its camera sees, or for a player its pawn's.",
			func(c Call) int {
				v, err := c.world().View(c.self())
				c.check(err)
				return c.Return(c.record("position", v.Position, "yaw", v.Yaw, "pitch", v.Pitch, "roll", v.Roll, "fov", v.FOV))
			}),
		Function("crosshair(range: number): Hit?",
			"What is under the middle of its screen, or its cursor, if its eye sees that too. The range and `distance` are from the eye.",
			func(c Call) int {
				c.charge(3 * changeCost) // it traces three rays
				return c.returnHit(c.world().Crosshair(c.self(), c.number(1)))
			}),
		property("cursor: vec3?",
			"The point of the world under its pointer, or nil until it has pointed. A player and its pawn share one.",
			func(c Call) lua.LValue {
				cursor, ok, err := c.world().Cursor(c.self())
				c.check(err)
				if !ok {
					return lua.LNil
				}
				return value.Vector(cursor.Position)
			}),
		property("pointed: Entity?",
			"The entity under its pointer, if there is one and it still exists.",
			func(c Call) lua.LValue {
				cursor, _, err := c.world().Cursor(c.self())
				c.check(err)
				return c.entityValue(cursor.Pointed)
			}),
		Function("push_camera(mode: string)",
			"Blends to a camera mode, until it is popped or this feature is turned off.",
			func(c Call) int {
				return c.done(c.world().PushCamera(c.self(), c.definition(1), c.origin(c.L)))
			}),
		Function("pop_camera(mode?: string): boolean",
			"Withdraws a pushed mode, by default the newest.",
			func(c Call) int {
				return c.answer(c.world().PopCamera(c.self(), c.optionalDefinition(1)))
			}),
		Function("scale_camera(type: string, scale: number)",
			"Scales one type of camera effect, from 0 to 1, for its player.",
			func(c Call) int {
				return c.done(c.world().ScaleCamera(c.self(), schema.As[string](c.read(1, kinds.CameraEffectName.Type)), c.number(2)))
			}),
	}
}

// cueOf reads the parameters of a cue. Fields that the schema does not list are the script's own, and go in Extra.
func cueOf(n *schema.Node) def.Cue {
	cue := def.Cue{
		Source:    schema.As[def.Entity](n.Get("source")),
		Magnitude: n.Number("magnitude"),
		Level:     *cmp.Or(n.Optional("level"), new(1.0)),
	}
	for _, field := range n.Items() {
		name := field.Label()
		switch {
		case name == "location":
			cue.Location = new(n.Vector(name))
		case name == "normal":
			cue.Normal = new(n.Vector(name))
		case kinds.CueParams.Field(name) == nil:
			cue.Extra = cmp.Or(cue.Extra, &plain.Table{})
			cue.Extra.Set(name, field.Plain())
		}
	}
	return cue
}
