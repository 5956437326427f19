package runtime_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"reflect"
	"slices"
	"testing"

	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// declaredKinds returns the names of the constants of CommandKind, in the order of their values, from 1.
func declaredKinds(t *testing.T) (names []string) {
	file, err := parser.ParseFile(token.NewFileSet(), "command.go", nil, 0)
	if err != nil {
		t.Fatal(err)
	}
	for _, decl := range file.Decls {
		if group, ok := decl.(*ast.GenDecl); ok && group.Tok == token.CONST {
			for _, spec := range group.Specs {
				names = append(names, spec.(*ast.ValueSpec).Names[0].Name)
			}
		}
	}
	return names
}

func TestEachKindOfCommandHasARow(t *testing.T) {
	taken := map[string]bool{}
	for i, constant := range declaredKinds(t) {
		kind := runtime.CommandKind(i + 1)
		if kind.Name() == "" || taken[kind.Name()] || kind.IsInput() == kind.RunsBetweenTicks() {
			t.Errorf("%s needs a row in command_kinds.go, with a name of its own, and either obey or run", constant)
		}
		taken[kind.Name()] = true
	}
	if len(taken) < int(runtime.ComeBack) {
		t.Errorf("found only the kinds %v in command.go", taken)
	}
}

func TestEachKindOfInputSurvivesASave(t *testing.T) {
	g, hero := newArena(t)
	player, _, err := g.Join("Ada")
	g.ok(err)
	full := runtime.Command{
		Entity: player, Name: "InputTag.Dash", Direction: geom.Vec3{X: 1, Y: 2, Z: 3}, Yaw: 4, Pitch: 5, Scale: 0.5,
		Payload: plain.Of("key", 6), Position: geom.Vec3{X: 7, Y: 8, Z: 9}, Other: hero,
	}
	for field, value := range reflect.ValueOf(full).Fields() {
		if value.IsZero() && !slices.Contains([]string{"Kind", "Joined", "Do", "Account", "SecretHash", "Profile", "Revision"}, field.Name) {
			t.Errorf("give Command.%s a value in this test, or list it as no part of any input", field.Name)
		}
	}
	for full.Kind = 1; full.Kind.Name() != ""; full.Kind++ {
		input := full
		if input.Kind == runtime.Click || input.Kind == runtime.Close {
			input.Name = "arena:help"
		}
		if input.Kind.IsInput() {
			g.ok(g.Input(input))
		}
	}

	loaded := loadArena(t, g)
	g.same("how many inputs there are", len(loaded.PendingInput()), len(g.PendingInput()))
	for i, got := range loaded.PendingInput() {
		g.same("the loaded input "+got.Kind.Name(), got, g.PendingInput()[i])
	}
}

// loadArena returns a world that has loaded a file of an arena.
func loadArena(t *testing.T, g *game) *runtime.World {
	t.Helper()
	w, _ := runtime.New(runtime.Config{Features: []*def.Feature{g.arena(50)}, Experience: "arena:match"})
	g.survivesASave(w)
	return w
}
