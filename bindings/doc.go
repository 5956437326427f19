// Package bindings runs features that are written in Lua.
//
//   - [Open] reads the installed features into a [Catalog].
//   - [Catalog.Start] gives a [Game]: a runtime.World with an experience's features active.
//   - A [Native] adds components, and functions that Lua can call.
//   - [Game.Watch] reloads them as their files change.
//   - [GameConfig.Record] records a game, and [ReadRecording] and [Recording.Replay] play it again.
//   - [Game.Save], [WriteSaveFile] and [ReadSaveFile] keep a game, and [GameConfig.Save] goes on from there.
//   - [Catalog.Check], [Catalog.Show] and [Catalog.Test] are the tools of the command line.
//   - [RunLua] runs a plain Lua file in the same sandbox.
package bindings
