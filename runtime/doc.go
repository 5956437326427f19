// Package runtime simulates a game: entities with tags, attributes, effects, abilities, components and
// cameras, as a set of features defines them. It knows no script, file, socket or wall clock.
//
//   - Make a world: [Select] picks the features of an experience, and [New] activates them.
//   - Run it: [World.Submit] commands, [World.Step], read [World.Events].
//   - Change its content as it runs: [World.Swap], [World.Reload].
//   - Act on it, between ticks or from a callback: [World.Spawn], [World.Apply], [World.Activate],
//     [World.Send] and the other methods that take an entity.
//   - Ask why: [World.Explain], [World.WhyNot].
//   - Show it to clients: [World.Changed], [World.Info], [World.View], all under [World.Observe].
//   - Keep it: [World.Save], [ReadSave], [World.Load], and for work that outlasts a save [World.StartTimer].
//   - Compare two runs: [World.Checksum], [World.Hash]. Record one: [World.SetTap].
//   - Bind a scripting language, or write task bodies in Go: [World.Poll], [World.Input], [World.Busy],
//     [World.Cosmetic], [World.Defer], [World.Emit], [World.Report], and for its limits [World.BeginScript]
//     and [World.Kept].
//
// One goroutine owns a world; others may only call Submit. Worlds share nothing mutable.
//
// A method returns an error for a mistake, such as an unknown name or a destroyed entity, and then
// changes nothing. A refusal in play, such as a cooldown, is a result and no error.
//
// A Go callback that panics counts as one that returned an error. The world finishes the step, swap or call that it is
// in, and only then does the panic go on, with its value, to the caller of that. A host that recovers it can play on.
// If a script had set the callback off, it stays a fault.
package runtime
