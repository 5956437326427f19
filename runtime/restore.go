package runtime

import (
	"cmp"
	"maps"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/ability"
	"github.com/lyrebird/lyrebird/runtime/internal/clock"
	"github.com/lyrebird/lyrebird/runtime/internal/link"
	"github.com/lyrebird/lyrebird/runtime/internal/saved"
	"github.com/lyrebird/lyrebird/runtime/internal/stream"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// restore puts a new world in the state of a save, whose features old stands for. No script runs, and
// stand-ins take the place of the definitions that have changed.
func (w *World) restore(from *saved.World, old *link.Content) (*ability.Loader, error) {
	if err := w.entities.room(len(from.Entities), w.config.MaxEntities); err != nil {
		return nil, err
	}
	w.restoreSettings(from)
	handles, orderly := map[saved.ID]def.Entity{}, true
	for i := range from.Entities {
		id := from.Entities[i].ID
		orderly = orderly && uint64(id) > w.entities.serial && id <= from.Counters.Entities
		w.entities.serial = uint64(id) - 1
		e := w.newEntity(from.Entities[i].Name)
		handles[id] = e.Entity
	}
	w.entities.serial = uint64(from.Counters.Entities)

	r := saved.NewReader(from, w.content.Tags, w.clock.Now, handles, phaseOrigin)
	r.Require(from.TickRate <= link.FastestRate, "its tick rate is out of range")
	r.Require(w.streams.Load(from.Seed, from.Streams) == nil, "a random stream is malformed")
	plans := saved.Map(from.Plans, func(p saved.Plan) *link.Plan { return w.content.Recall(w.tables, r, &p) })
	for i, e := range w.entities.oldestFirst() {
		e.plan = saved.Find(r, plans, from.Entities[i].Plan)
		orderly = orderly && e.plan != nil && (e.plan.Kind == link.GameTag) == (i == 0) && (e.plan.Kind == link.PickupTag) == (from.Entities[i].Pickup != nil)
	}
	if r.Require(orderly && len(handles) > 0, "its entities are malformed"); r.Err() != nil {
		return nil, r.Err()
	}
	w.game = w.entities.oldestFirst()[0]

	l := &ability.Loader{
		Reader: r, System: &w.abilities, Attributes: &w.tables.Attributes, Sets: &w.tables.AttributeSets, Effects: &w.tables.Effects, Abilities: &w.tables.Abilities,
	}
	l.Begin()
	w.items.Load(r)
	for i, e := range w.entities.oldestFirst() {
		w.restoreEntity(l, e, &from.Entities[i], old)
	}
	l.Join()
	w.building.Load(r, itemHost{w}.Body)
	w.restoreSleep(from, old)
	w.restoreScripts(r, old)
	w.content.RecallKnown(w.tables, r)
	return l, r.Err()
}

func (w *World) restoreSettings(from *saved.World) {
	args := map[string]string{}
	maps.Copy(args, from.Args)
	maps.Copy(args, w.config.Args)
	w.config.Seed, w.config.Args = from.Seed, args
	w.args, _ = readArgs(w.content.Experience, args) // as in a reload, one that no longer fits takes its default
	*w.cosmetic = *stream.Derive(from.Seed, "cosmetic")
	w.finished, w.spawns = from.Finished, int(from.Counters.SpawnPoints)

	w.clock = clock.Clock{Rate: int64(from.TickRate), Tick: int64(from.Tick) - 1}
	w.clock.Advance()
	w.abilities.Timers, w.abilities.Cooldowns, w.components.Timers = clock.NewWheel(&w.clock), clock.NewWheel(&w.clock), clock.NewWheel(&w.clock)
	w.abilities.Timers.Warm = w.abilities.Warm
	w.components.Timers.Made = uint64(from.Counters.ComponentTimers)
}

func (w *World) restoreEntity(l *ability.Loader, e *entity, was *saved.Entity, old *link.Content) {
	r := l.Reader
	e.Profile = &e.plan.Profile
	w.setPlan(e, e.plan)
	if e.plan.Kind == link.PlayerTag {
		w.players = append(w.players, e)
		if was.Guest {
			w.makeGuest(e, guest{was.Account, was.SecretHash, was.Away})
		}
		if e.partner = w.entities.get(r.Entity(was.Pawn)); e.partner != nil {
			r.Require(e.partner.plan.Pawn != nil && e.partner.partner == nil, "a player's pawn is malformed")
			e.partner.partner = e
		}
	} else if e != w.game {
		w.scene.Add(&e.body)
	}
	l.Actor(&e.Actor, &was.Actor)
	for i := range was.Gifts {
		w.restoreGift(l, e, &was.Gifts[i], old)
	}
	e.body.Load(was.Body)
	for i := range was.Dormant {
		w.own(e).dormant = append(e.dormant, w.components.Load(r, e.Entity, w.tables.Components.Slot(was.Dormant[i].ID), &was.Dormant[i]))
	}
	if was.Bag != nil {
		w.items.LoadBag(r, e.inventory(), was.Bag)
	}
	if was.Pickup != nil {
		w.items.LoadPickup(r, &e.body, was.Pickup)
	}
	for i := range was.Timers {
		w.loadTimer(r, e, &was.Timers[i])
	}
	for _, k := range was.Keys {
		w.own(e).keys = append(e.keys, heldKey{k.Key, r.Tags(k.Tags)})
	}
	if len(was.CameraScales) > 0 {
		w.own(e).scales = maps.Clone(was.CameraScales)
	}
	for _, pushed := range was.Cameras {
		if mode := w.tables.CameraModes.Slot(pushed.Mode); mode.Current != nil {
			w.cameraOf(e).Push(mode, 0, pushed.By, -clock.Longest) // long blended in
		}
	}
}

func (w *World) restoreGift(l *ability.Loader, e *entity, was *saved.Gift, old *link.Content) {
	g := given{gift: w.content.RecallGift(w.tables, e.plan, was), grant: l.Grant(&e.Actor, was.Grant), loan: uint64(was.Loan)}
	if !l.Require((g.grant == nil || g.grant.Slot == g.gift.Grant.Ability) && (was.Component != nil) == (g.gift.Component != nil), "a grant is malformed") {
		return
	}
	if slot := g.gift.Component; slot != nil {
		if g.component = w.components.Load(l.Reader, e.Entity, slot, was.Component); slot.Current == nil {
			w.own(e).dormant = append(e.dormant, g.component)
			return
		}
		g.component.Resume(l.Reader)
		w.attach(e, slot.ID, g.component.Fields)
	}
	// A custom action is done again if it has changed or had tasks, but only if it can be undone first.
	if custom := g.gift.Custom; custom != nil && custom.Undo != nil && (was.Busy || old.Epochs[was.Feature] != w.content.Epochs[was.Feature]) {
		g.gift = g.gift.Outdated()
	}
	e.given = append(e.given, g)
}

// restoreSleep lets the bodies rest that did, unless the content has changed: they may have lost their footing.
func (w *World) restoreSleep(from *saved.World, old *link.Content) {
	if !maps.Equal(old.Epochs, w.content.Epochs) {
		return
	}
	w.scene.RestAll()
	for i, e := range w.entities.oldestFirst() {
		if body := from.Entities[i].Body; body != nil && body.Awake {
			w.scene.Wake(&e.body)
		}
	}
}

// restoreScripts restores what the features' scripts had stored, begun and asked for.
func (w *World) restoreScripts(r *saved.Reader, old *link.Content) {
	for _, s := range r.States {
		w.states[s.Feature] = &state{data: cmp.Or(r.Table(s.Data), &plain.Table{}), defaults: r.Table(s.Defaults), version: s.Version}
	}
	for _, was := range r.Runs {
		key, epoch := link.RunKey{Kind: was.Kind, ID: was.ID, Nth: int(was.Nth)}, old.Epochs[was.Feature]
		if was.Busy || epoch == 0 {
			epoch = -1
		}
		// That of a missing feature is kept, so that it knows itself restarted when the feature returns.
		if w.content.Ranks[was.Feature] == 0 || slices.ContainsFunc(w.content.Runs, func(run *link.Run) bool { return run.Key == key }) {
			w.runs[key] = running{feature: was.Feature, epoch: epoch}
		}
	}
	for _, was := range r.Input {
		kind := slices.Index(inputNames, was.Kind)
		r.Require(kind > 0, "an input is of no known kind")
		w.commands.give(Command{
			Kind: CommandKind(kind), Entity: r.Entity(was.Entity), Name: was.Name, Direction: was.Direction.Vec3(), Yaw: was.Yaw, Pitch: was.Pitch,
			Payload: r.Table(was.Payload),
		}, nil)
	}
}
