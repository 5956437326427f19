// Package def holds the definitions of a game as plain structs: what a Lua feature or a Go program
// declares, and what its callbacks are given.
//
// Start at [Feature], which lists everything else. A definition's ID is "feature:name", and
// definitions name each other by these IDs. Units are seconds, centimetres and degrees.
//
// A definition must not change once a world has it. To change one, give the world a new value in
// its place: a world tells what changed by comparing pointers.
//
// A callback that returns an error ends there. The world reports the error as a [Fault] and goes on.
// A callback that panics counts as one that failed, and the panic goes on to the host once the world is whole again.
package def
