package runtime

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/ability"
	"github.com/lyrebird/lyrebird/runtime/internal/camera"
	"github.com/lyrebird/lyrebird/runtime/internal/link"
	"github.com/lyrebird/lyrebird/runtime/internal/work"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Game returns the entity that holds the match's rules and phases.
func (w *World) Game() def.Entity {
	w.Start()
	return w.game.Entity
}

// Exists reports whether an entity has not been destroyed. It exists until its last callback has run.
func (w *World) Exists(e def.Entity) bool { return w.entities.get(e) != nil }

// Entity returns the entity that has an ID, or zero if none does. An ID outlasts a save, which a handle does not.
func (w *World) Entity(id uint64) def.Entity {
	list := w.entities.byAge
	i, found := slices.BinarySearchFunc(list, id, func(e *entity, id uint64) int { return cmp.Compare(e.Entity.ID(), id) })
	if !found || list[i].Gone {
		return 0
	}
	return list[i].Entity
}

// Info says what an entity is.
type Info struct {
	// Name is a player's name, or the one that a pawn was spawned with, or else that of its definition.
	Name string
	// Kind is its built-in tag: Game, Player, Pawn, Projectile, Pickup or Structure.
	Kind string
	// Definition is the ID of its pawn, pickup or structure, or empty.
	Definition string
	// Pawn is set for a player that possesses one, and Player for that pawn.
	Pawn, Player def.Entity
	// Guest is set for a player who joined by a command from outside, and not through a script.
	Guest bool
	// Owner is set for a structure that has one.
	Owner def.Entity
	// Solid is whether it stops rays.
	Solid bool
	Size  geom.Vec3
	// Look, Widgets and Bindings are for a client. The caller must not change them.
	Look     *plain.Table
	Widgets  []def.Widget
	Bindings []def.Binding
	// Motion is set for a pickup.
	Motion *def.PickupMotion
	// Account and SecretHash are a guest's, as in [Command]. Away is set from a GoAway until a ComeBack.
	Account, SecretHash string
	Away                bool
}

// Info describes an entity.
func (w *World) Info(h def.Entity) (Info, error) {
	e, err := w.find(h)
	if err != nil {
		return Info{}, err
	}
	info := Info{Name: e.name, Kind: e.plan.Kind, Size: e.body.Size, Solid: e.body.Solid, Widgets: e.plan.Widgets, Bindings: e.plan.Bindings}
	if g := e.guest; g != nil {
		info.Guest, info.Away = true, g.away
		info.Account, info.SecretHash = g.account, g.secretHash
	}
	if p := w.building.Piece(h); p != nil {
		info.Owner = p.Owner
	}
	if e.plan.Pawn != nil {
		info.Definition, info.Look = e.plan.Pawn.Def.ID, e.plan.Pawn.Def.Look
	} else if p := w.items.Pickup(h); p != nil {
		info.Definition, info.Look, info.Motion = p.ID(), p.Look(), new(p.Motion())
	}
	if e.partner != nil && e.plan.Pawn != nil {
		info.Player = e.partner.Entity
	} else if e.partner != nil {
		info.Pawn = e.partner.Entity
	}
	return info, nil
}

// Spawn makes an entity of a pawn, with all that the active features give it.
func (w *World) Spawn(pawn string, how def.Spawn) (def.Entity, error) {
	return w.spawn(pawn, &how, nil)
}

func (w *World) spawn(pawn string, how *def.Spawn, player *entity) (def.Entity, error) {
	if err := w.changeable(); err != nil {
		return 0, err
	}
	w.abilities.Work.Add(work.Spawn)
	plan, err := w.planFor(pawn, how)
	if err != nil {
		return 0, err
	}
	if err := w.abilities.Enter(); err != nil {
		return 0, err
	}
	defer w.abilities.Leave()
	_, bare, _ := strings.Cut(pawn, ":")
	e := w.create(plan, cmp.Or(how.Name, bare))
	e.body.Position, e.body.Velocity, e.body.Yaw, e.body.Pitch = how.Position, how.Velocity, how.Yaw, how.Pitch
	w.scene.Add(&e.body)
	w.journal.Add(event.Spawn, e.Entity, pawn).Text = e.name
	if player != nil {
		w.pair(player, e)
	}
	w.equip(e, how)
	return e.Entity, nil
}

// planFor checks all of a spawn, so that it cannot fail halfway.
func (w *World) planFor(pawn string, how *def.Spawn) (*link.Plan, error) {
	slot, err := w.tables.Pawns.Find(pawn)
	if err != nil && w.tables.Structures.Has(pawn) {
		err = &def.Fault{Message: pawn + " is a structure", Hint: "place it, and do not spawn it"}
	}
	if err = cmp.Or(err, checkVector("a position", how.Position), checkVector("a velocity", how.Velocity), finite("an angle", how.Yaw, how.Pitch)); err != nil {
		return nil, err
	}
	if err := w.checkRoom(); err != nil {
		return nil, err
	}
	for _, name := range how.Tags {
		if _, err := w.content.Tags.Find(name); err != nil {
			return nil, err
		}
	}
	plans := w.content.PlanCount()
	plan := w.content.Plan(slot.Current, slot.Current.Kind, how.Tags)
	if w.content.PlanCount() > plans {
		w.keepForGood(work.PlanBytes) // each list of spawn tags has a plan of its own
	}
	if len(plan.Faults) > 0 {
		return nil, plan.Faults[0]
	}
	if len(how.Base) > 0 {
		if err := checkBase(plan, how.Base); err != nil {
			return nil, err
		}
	}
	for _, use := range how.Components {
		c, err := w.tables.Components.Find(use.Component)
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(plan.Gifts, func(g *link.Gift) bool { return g.Component == c }) {
			return nil, &def.Fault{Message: fmt.Sprintf("%s has no component %s", pawn, c.ID), Hint: "add it to the pawn's components"}
		}
		if faults := link.CheckFields("component", c.ID, c.Current.Def.Fields, use.Fields); len(faults) > 0 {
			return nil, faults[0]
		}
	}
	return plan, nil
}

func (w *World) checkRoom() error { return w.entities.room(1, w.config.MaxEntities) }

func checkBase(plan *link.Plan, base map[string]float64) error {
	var held []string
	for _, set := range plan.Sets {
		for i := 0; set.Current != nil && i < len(set.Current.Attributes); i++ {
			held = append(held, set.Current.Attributes[i].Def.Name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(base)) {
		if !slices.Contains(held, name) {
			return ability.Lacks(plan.Pawn.Def.ID, name, held)
		}
		if err := finite("the base of "+name, base[name]); err != nil {
			return err
		}
	}
	return nil
}

// create makes an entity with nothing but its spawn tags. No script runs.
func (w *World) create(plan *link.Plan, name string) *entity {
	e := w.newEntity(name)
	w.setPlan(e, plan)
	return e
}

// setPlan applies the parts of a plan that are not gifts.
func (w *World) setPlan(e *entity, plan *link.Plan) {
	e.plan = plan
	var mode *camera.ModeSlot
	if pawn := plan.Pawn; pawn != nil {
		if mode, e.body.Centered = pawn.Camera, pawn.Kind == link.StructureTag; !e.body.Centered {
			e.body.Solid = pawn.Kind == link.PawnTag
		}
		if e.body.Size = pawn.Def.Size; pawn.Def.Size == (geom.Vec3{}) {
			e.body.Size = geom.Vec3{X: 70, Y: 70, Z: 180}
		}
		w.scene.Moved(&e.body)
	}
	if mode != nil && e.camera == nil {
		e.camera = &camera.Camera{}
	}
	if e.camera != nil {
		e.camera.SetBase(mode, w.clock.Now)
	}
	w.abilities.SetProfile(&e.Actor, &plan.Profile)
}

// Destroy cancels an entity's casts, removes its components and effects, and then the entity. A player
// takes its pawn along. Destroying an entity again does nothing.
func (w *World) Destroy(h def.Entity) error {
	if err := w.changeable(); err != nil {
		return err
	}
	e := w.entities.get(h)
	if e == w.game {
		return &def.Fault{Message: "the Game entity cannot be destroyed", Hint: "call finish to end the game"}
	}
	if e != nil {
		w.destroy(e)
	}
	return nil
}

func (w *World) destroy(e *entity) {
	if e.Dying {
		return
	}
	w.abilities.Descend()
	defer w.abilities.Leave()
	e.Dying = true
	w.spill(e, 0, nil)
	w.abilities.EndCasts(&e.Actor)
	for _, g := range slices.Backward(slices.Clone(e.given)) {
		if g.component != nil {
			g.component.Stop()
		}
	}
	w.abilities.Strip(&e.Actor)
	if e.plan.Kind == link.PlayerTag {
		w.players = slices.DeleteFunc(w.players, func(p *entity) bool { return p == e })
		if e.partner != nil {
			w.destroy(e.partner)
		}
	}
	if e.partner != nil {
		e.partner.partner, e.partner = nil, nil
	}
	if e.Gone = true; e.bag != nil {
		w.items.Forget(e.bag)
	}
	for name := range e.timers {
		w.dropTimer(e, name)
	}
	w.scene.Remove(&e.body)
	w.entities.remove(e)
	w.journal.Add(event.Destroy, e.Entity, "")
	w.building.Forget(e.Entity)
	w.abilities.Mourn(&e.Actor)
}

// Components returns the IDs of an entity's components, in the order they were added.
func (w *World) Components(h def.Entity) (ids []string, err error) {
	e, err := w.find(h)
	if err != nil {
		return nil, err
	}
	for _, g := range e.given {
		if g.component != nil {
			ids = append(ids, g.component.Slot.ID)
		}
	}
	return ids, nil
}

// Component returns the live fields of one of an entity's components, or nil if it has none of that ID.
func (w *World) Component(h def.Entity, id string) (*plain.Table, error) {
	e, err := w.find(h)
	if err != nil {
		return nil, err
	}
	for _, g := range e.given {
		if g.component != nil && g.component.Slot.ID == id {
			return g.component.Fields, nil
		}
	}
	_, err = w.tables.Components.FindKnown(id)
	return nil, err
}
