package ability

import (
	"fmt"
	"math"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/clock"
	"github.com/lyrebird/lyrebird/runtime/internal/portable"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// PlanImport checks and copies the ExportFields of some data, which messages name by a path. It changes nothing.
func PlanImport(a *Actor, data *plain.Table, at *portable.Path, by *def.Origin) (*Import, error) {
	r := portable.NewRecord(data, at)
	plan := &Import{actor: a, by: by, bases: readNumbers(r, "bases")}
	for id, value := range r.Table("cooldowns").All() {
		one := portable.NewRecord(value, at.In("cooldowns").In(id), cooldownFields...)
		c := importedCooldown{ability: fmt.Sprint(id), spent: one.Count("spent", mostCounted, 1), remaining: readRemaining(one)}
		c.countsEvents = one.Text("clock") != ""
		c.length = readTime(one, "length", c.remaining)
		plan.cooldowns = append(plan.cooldowns, c)
		r.Fail(one.Err())
	}

	var copier portable.Copier
	for place, value := range r.List("effects").All() {
		one := portable.NewRecord(value, at.In("effects").In(place), effectFields...)
		plan.effects = append(plan.effects, readEffect(one, &copier))
		r.Fail(one.Err())
	}
	return plan, r.Err()
}

func readEffect(r *portable.Record, copier *portable.Copier) importedEffect {
	e := importedEffect{
		id:            r.Text("effect"),
		level:         r.Number("level", 1),
		stacks:        r.Count("stacks", mostCounted, 1),
		remaining:     readRemaining(r),
		duration:      readTime(r, "duration", 0),
		renewal:       readTime(r, "renewal", 0),
		period:        readTime(r, "period", 0),
		nextExecution: readTime(r, "next_execution", 0),
		countsEvents:  r.Text("clock") != "",
		values:        r.Data("values", copier),
		payload:       r.Data("payload", copier),
		data:          r.Data("data", copier),
		captured:      readNumbers(r, "captured"),
	}
	if e.id == "" {
		r.Fail(r.At.In("effect").Fault("is missing", "give the full ID of an effect"))
	}
	return e
}

// readTime returns a time that is more than zero, and no longer than a world can count.
func readTime(r *portable.Record, field string, fallback float64) float64 {
	seconds := r.Number(field, math.NaN())
	if math.IsNaN(seconds) {
		return fallback
	}
	if seconds <= 0 {
		r.Fail(r.At.In(field).Fault(fmt.Sprintf("is %v", seconds), "a time must be more than zero"))
	}
	return min(seconds, clock.Seconds(clock.Longest))
}

func readRemaining(r *portable.Record) float64 {
	remaining := readTime(r, "remaining", 0)
	if remaining == 0 {
		r.Fail(r.At.In("remaining").Fault("is missing", "give the time that is left"))
	}
	return remaining
}

// readNumbers returns a copy of a table of numbers by name.
func readNumbers(r *portable.Record, field string) *plain.Table {
	numbers := r.Table(field)
	for key, value := range numbers.All() {
		_, isName := key.(string)
		_, isNumber := value.(float64)
		if !isName || !isNumber {
			r.Fail(r.At.In(field).In(key).Fault("must be a number under a name", "give the data as it was exported"))
			return nil
		}
	}
	return numbers.Copy()
}
