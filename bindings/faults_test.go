package bindings_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/bindings/internal/kinds"
	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// Each top folder of an archive is a case, and holds features. A line that ends in "--> a … b" must have
// one fault whose text has a and then b, and no other line may have any.
func TestCheckReportsEachFaultOnItsLine(t *testing.T) {
	archives, _ := filepath.Glob("testdata/faults/*.txtar") // the pattern is valid
	cases := map[string]map[string]string{}
	for _, path := range archives {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, f := range archive.Files {
			name, file, _ := strings.Cut(f.Name, "/")
			if cases[name] == nil {
				cases[name] = map[string]string{}
			}
			cases[name][file] = string(f.Data)
		}
	}
	if len(cases) == 0 {
		t.Fatal("there are no cases")
	}
	for name, files := range cases {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			write(t, dir, files)
			limits := bindings.Limits{CallTime: -1, LoadInstructions: 10_000_000}
			catalog, err := bindings.Open(bindings.Config{Dirs: []string{dir}, Limits: limits})
			if err != nil {
				t.Fatal(err)
			}
			wanted := markers(dir, files)
			for _, f := range catalog.Check() {
				text := f.Error()
				if f.Warning {
					text = "warning: " + text
				}
				if pattern := wanted[f.String()]; pattern == nil || !pattern.MatchString(text) || f.Source == "" {
					t.Errorf("unexpected: %s", strings.ReplaceAll(text, dir, ""))
				} else {
					delete(wanted, f.String())
				}
			}
			for place, pattern := range wanted {
				t.Errorf("missing: %s: %s", strings.TrimPrefix(place, dir), pattern)
			}
		})
	}
}

func markers(dir string, files map[string]string) map[string]*regexp.Regexp {
	wanted := map[string]*regexp.Regexp{}
	for name, text := range files {
		for i, line := range strings.Split(text, "\n") {
			if _, marker, ok := strings.Cut(line, "--> "); ok {
				place := fmt.Sprintf("%s:%d", filepath.Join(dir, name), i+1)
				wanted[place] = regexp.MustCompile(strings.ReplaceAll(regexp.QuoteMeta(marker), " … ", ".*"))
			}
		}
	}
	return wanted
}

func whole(t testing.TB) string {
	t.Helper()
	source, err := os.ReadFile("testdata/whole/feature.lua")
	if err != nil {
		t.Fatal(err)
	}
	return string(source)
}

func checkWhole(t *testing.T, source string) def.Faults {
	return open(t, map[string]string{"whole/feature.lua": source}, bindings.Limits{}).Check()
}

var fieldKey = regexp.MustCompile(`\b([a-z_]+) = `)

func TestTheWholeFeatureIsValidAndHasEveryField(t *testing.T) {
	source := whole(t)
	if faults := checkWhole(t, source); len(faults) > 0 {
		t.Error(faults)
	}
	seen := map[*schema.Type]bool{nil: true}
	var visit func(*schema.Type, []string)
	visit = func(kind *schema.Type, unnamed []string) {
		if seen[kind] {
			return
		}
		seen[kind] = true
		for _, f := range kind.Fields {
			visit(f.Type, nil)
			if !strings.Contains(source, f.Name+" = ") && !slices.Contains(unnamed, f.Name) {
				t.Errorf("the feature does not use %s of %s", f.Name, kind.Title)
			}
		}
		for _, inner := range append(slices.Clip(kind.Choices), kind.Item) {
			visit(inner, nil)
		}
	}
	visit(kinds.Manifest.Type, nil)
	for _, d := range kinds.BuiltIn {
		visit(d.Type, nil)
	}
	for _, a := range kinds.Actions {
		visit(a.Type, a.Leading)
	}
}

// spoil replaces each field's key in turn, and expects one fault, on that line, that says some words.
func spoil(t *testing.T, change func(key string) (replacement, says string)) {
	source := whole(t)
	for _, at := range fieldKey.FindAllStringSubmatchIndex(source, -1) {
		key, line := source[at[2]:at[3]], strings.Count(source[:at[0]], "\n")+1
		replacement, says := change(key)
		faults := checkWhole(t, source[:at[0]]+replacement+source[at[1]:])
		if len(faults) != 1 || faults[0].Line != line || faults[0].Warning || !strings.Contains(faults[0].Error(), says) {
			t.Errorf("with %q on line %d, want one fault there that says %s, got:\n%v", replacement, line, says, faults)
		}
	}
}

func TestEveryMisspelledKeyIsOneFaultWithASuggestion(t *testing.T) {
	spoil(t, func(key string) (string, string) { return key[:1] + key + " = ", fmt.Sprintf("did you mean %q?", key) })
}

func TestEveryValueOfTheWrongTypeIsOneFault(t *testing.T) {
	spoil(t, func(key string) (string, string) { return key + " = coroutine.create(nothing) or ", "thread" })
}

var token = regexp.MustCompile(`"[^"\n]*"|\b\d[\d.]*|\bnothing\b|\btrue\b|\{[^{}]*\}|vec3\([^)]*\)`)

var oddValues = []string{
	"nil", "true", "false", "0", "-1", "0.5", "1e308", "-1e308", "1e-320", "2^31", "2^53", "0/0", "math.huge", `""`, `":"`, `"."`, `"a:"`,
	`"infinite"`, `"hit"`, `"hurt"`, `"burn"`, `"game"`, `"kit"`, `"Health"`, `"Most"`, `"Pawn"`,
	`"Old"`, `"whole"`, `"movement"`, `"trigger.1"`,
	`"trigger.1.event"`, `"requires"`, `"cost.Health"`, "{}", "{ {} }", "{ { {} } }",
	`{ "" }`, "{ 1, 2 }", "{ [0] = 1 }", "{ [true] = true }",
	"{ [1.5] = {} }", `{ key = "k" }`, `{ type = "x" }`, `{ curve = {} }`, `{ path = "trigger.1.event", remove = true }`,
	`{ path = "requires", set = {} }`, `{ path = "", set = 1 }`, `{ path = "cost", append = {} }`,
	"nothing", "error", "wait", "world", "define", "_G",
	"vec3()", "vec3(1e308, 0, 0)", "action.run(nothing)", "define.state()", "setmetatable({}, { __call = error })",
	"(function() local t = {} t[1], t.all = t, t return t end)()",
}

// Each three bytes of the input choose a value in the whole feature, and an odd one to put in its place.
func FuzzDeclarations(f *testing.F) {
	source := whole(f)
	for i := range oddValues {
		f.Add([]byte{byte(i), byte(7 * i), byte(i)})
	}
	f.Fuzz(func(t *testing.T, edits []byte) {
		text := source
		for ; len(edits) >= 3; edits = edits[3:] {
			places := token.FindAllStringIndex(text, -1)
			at := places[(int(edits[0])<<8|int(edits[1]))%len(places)]
			text = text[:at[0]] + oddValues[int(edits[2])%len(oddValues)] + text[at[1]:]
		}
		limits := bindings.Limits{LoadInstructions: 200_000, CallInstructions: 20_000}
		catalog := open(t, map[string]string{"whole/feature.lua": text}, limits)
		checked := catalog.Check()
		for _, fault := range checked {
			if fault.Line == 0 || strings.Contains(fault.Message, "runtime error") {
				t.Errorf("a fault has no line, or is a Go panic: %v", fault)
			}
		}
		_, _ = catalog.Show("hit", bindings.GameConfig{}) // it may fail, but not panic
		game, faults := catalog.Start(bindings.GameConfig{})
		if game != nil {
			game.World().Step()
			game.World().Hash()
		} else if !checked.Failed() && len(catalog.Experiences()) > 0 {
			t.Errorf("Check found nothing, but Start did: %v", faults)
		}
	})
}
