package debugger

import (
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/api"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/value"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// tagsName is that of the group of an entity's tags.
const tagsName = "tags"

// entityView lists the parts of one entity. The world's errors only say that it lacks a part, which is then empty.
type entityView struct {
	stop       *Stop
	script     *api.Script
	entity     def.Entity
	expression string
}

// partsOfEntity lists what the ability system knows of an entity, and then its properties.
func (s *Stop) partsOfEntity(script *api.Script, expression string, v lua.LValue) []Variable {
	properties := s.propertiesOf(script, expression, v)
	e := entityView{stop: s, script: script, entity: entityOf(v), expression: expression}
	if value.RefOf(v).Bridge != script.Host.Bridge || !script.Host.World.Exists(e.entity) {
		return properties
	}

	groups := []Variable{
		e.group(tagsName, e.tags(), nameOf),
		e.group("attributes", e.attributes(), func(v Variable) string { return v.Name + " = " + v.Value }),
		e.group("effects", e.effects(), nameOf),
	}
	addIfAny := func(name string, members []Variable) {
		if len(members) > 0 {
			groups = append(groups, e.group(name, members, nameOf))
		}
	}
	addIfAny("abilities", e.abilities())
	addIfAny("components", e.components())
	addIfAny("items", e.items())
	return append(groups, properties...)
}

func nameOf(v Variable) string { return v.Name }

// group gathers some variables, and sums each up in its own value.
func (e entityView) group(name string, members []Variable, sumUp func(Variable) string) Variable {
	var words []string
	for _, m := range members {
		words = append(words, sumUp(m))
	}
	summary := strings.Join(words, ", ")
	if cut := fmt.Sprintf("%.*s", previewWidth, summary); cut != summary {
		summary = cut + "…"
	}
	if summary != "" {
		summary = " " + summary + " "
	}
	n := &node{script: e.script, entity: e.entity, children: func() []Variable { return members }}
	return Variable{Name: name, Value: "{" + summary + "}", Reference: e.stop.addNode(n)}
}

// method returns the expression that calls a method of the entity with a name.
func (e entityView) method(method, name string) string {
	return within(e.expression, "", fmt.Sprintf(":%s(%q)", method, name))
}

// tags have their counts as values.
func (e entityView) tags() (list []Variable) {
	w := e.script.Host.World
	names, _ := w.Tags(e.entity)
	for _, name := range names {
		count, _, _ := w.TagCount(e.entity, name)
		list = append(list, e.stop.variableOf(e.script, name, e.method("tag_count", name), lua.LNumber(count)))
	}
	return list
}

func (e entityView) attributes() (list []Variable) {
	w := e.script.Host.World
	names, _ := w.Attributes(e.entity)
	for _, name := range names {
		datum := Datum{Entity: e.entity, Name: name}
		reading, _ := datum.read(w)
		list = append(list, Variable{Name: name, Value: reading.text(datum), Type: "number", Expression: e.method("get", name)})
	}
	return list
}

func (e entityView) effects() (list []Variable) {
	effects, _ := e.script.Host.World.Effects(e.entity)
	for _, effect := range effects {
		list = append(list, e.stop.variableOf(e.script, effect.Effect, "", e.script.Host.Bridge.Handle(effect.Handle)))
	}
	return numberNamesakes(list)
}

func (e entityView) abilities() (list []Variable) {
	w := e.script.Host.World
	ids, _ := w.Abilities(e.entity)
	for _, id := range ids {
		level, _, _ := w.AbilityLevel(e.entity, id)
		text := "level " + sandbox.FormatNumber(level)
		if isActive, _ := w.IsActive(e.entity, id); isActive {
			text += ", active"
		}
		if seconds, _, _ := w.Cooldown(e.entity, id); seconds > 0 {
			text += fmt.Sprintf(", %.6g s of cooldown left", seconds)
		}
		list = append(list, Variable{Name: id, Value: text})
	}
	return list
}

func (e entityView) components() (list []Variable) {
	host := e.script.Host
	ids, _ := host.World.Components(e.entity)
	for _, id := range ids {
		fields, _ := host.World.Component(e.entity, id)
		list = append(list, e.stop.variableOf(e.script, id, e.method("component", id), host.Bridge.Fresh(fields)))
	}
	return list
}

func (e entityView) items() (list []Variable) {
	stacks, _ := e.script.Host.World.Inventory(e.entity)
	for _, stack := range stacks {
		list = append(list, e.stop.variableOf(e.script, stack.Handle.Item, "", e.script.Host.Bridge.Handle(stack.Handle)))
	}
	return numberNamesakes(list)
}

// numberNamesakes makes names differ, since editors know a variable by its name.
func numberNamesakes(list []Variable) []Variable {
	counts := map[string]int{}
	for i, v := range list {
		counts[v.Name]++
		if counts[v.Name] > 1 {
			list[i].Name = fmt.Sprintf("%s (%d)", v.Name, counts[v.Name])
		}
	}
	return list
}

// tagsOfItem lists those of an item's definition, which are no property of it. It is empty for any other value.
func (s *Stop) tagsOfItem(script *api.Script, v lua.LValue) []Variable {
	ref := value.RefOf(v)
	if ref == nil || ref.Bridge != script.Host.Bridge {
		return nil
	}
	item, _ := ref.Handle.(def.ItemHandle)
	stack, exists := script.Host.World.Stack(item)
	if !exists || stack.Definition == nil {
		return nil
	}
	return []Variable{s.variableOf(script, tagsName, "", value.Strings(stack.Definition.Tags))}
}

// worldOf lists the time, and the entities that no variable may lead to.
func (s *Stop) worldOf(script *api.Script) []Variable {
	w, bridge := script.Host.World, script.Host.Bridge
	if w == nil {
		return nil
	}
	return []Variable{
		s.variableOf(script, "tick", "world.tick", lua.LNumber(w.Tick())),
		s.variableOf(script, "time", "world.time", lua.LNumber(w.Time())),
		s.variableOf(script, "players", "world:players()", bridge.Entities(w.Players())),
		s.variableOf(script, "entities", "", bridge.Entities(w.Find(nil))),
	}
}
