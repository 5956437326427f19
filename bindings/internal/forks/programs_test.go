package forks

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/generate"
)

// waitingPrelude makes a generated program wait wherever it emits a line or calls id, and can: at once and inside a pcall.
const waitingPrelude = generate.Prelude + `
local function pause()
  if pcall(wait, 0) then wait(0) end
end
local show = emit
function emit(...) show(...) pause() end
function id(...) pause() return ... end
shared = 0
`

// surroundings are what the programs' statements are put inside, beside what the generator nests them in. Each has state that
// only its own frames hold, and tells it afterwards.
var surroundings = []string{
	`%s`,
	`for word, n in ("one=1, two=2"):gmatch("(%%a+)=(%%d)") do emit(word) %s emit(word, n) end`,
	`do local u = { z = 1, y = 2, 3, [true] = 4 } for k, v in pairs(u) do u.z = nil emit(k, v) if v == 2 then %s end end end`,
	`emit(pcall(function(...) emit(select("#", ...)) %s error({ ... }) end, nil, 2, nil))`,
	`emit(xpcall(function(...) emit("in") %s error("out", 0) end, function(e) return e .. upvalue end))`,
	`do local co = coroutine.create(function(...) coroutine.yield(emit(...)) %s return ... end)
	   emit(coroutine.resume(co, 1, nil, 3)) emit(coroutine.resume(co)) emit(coroutine.status(co)) end`,
	`do local n = 0 local function add() n = n + 1 end
	   world:run(function() for _ = 1, 9 do wait(0) add() end end) %s add() emit(n) end`,
	`do local function deep(n, ...) if n == 0 then %s return ... end return n, (deep(n - 1, n, ...)) end emit(deep(20)) end`,
}

// programs returns a feature with some tasks, which share its globals and an upvalue.
func programs(seed uint64, random *rand.Rand) string {
	var source strings.Builder
	source.WriteString(waitingPrelude + `local upvalue = 0 define.experience("game", {}) return { actions = {`)
	for i := range uint64(6) {
		body := "do " + generate.Program(100*seed+i) + " upvalue = upvalue + 1 emit(upvalue) end"
		for range 2 {
			body = fmt.Sprintf(oneOf(random, surroundings...), body)
		}
		fmt.Fprintf(&source, "action.run(function(_, ...)\n%s\nend),\n", body)
	}
	return source.String() + "} }"
}

func TestForksOfGeneratedProgramsGoOnAlike(t *testing.T) {
	eachSeed(t, 20, func(t *testing.T, seed uint64, random *rand.Rand) {
		files := fstest.MapFS{
			"programs/feature.lua": {Data: []byte(programs(seed, random))},
			"other/feature.lua":    {Data: []byte(`return { actions = { action.run(function() wait.forever() end) } }`)},
		}
		catalog := must(bindings.Open(bindings.Config{FS: []fs.FS{files}}))
		reload := reloading(catalog, edited(catalog, "programs", "local _ = 1\n"), edited(catalog, "programs", "\n\n"))

		p := plot{
			catalog:   catalog,
			config:    bindings.GameConfig{Experience: "game", Seed: seed},
			vandalism: draw(random, 5, stepping(9), stepping(9), reload),
		}
		for range 2 {
			p.moves = append(p.moves, draw(random, 25, stepping(1), stepping(4))...)
			p.moves = append(p.moves, draw(random, 1, reload, toggling("other"))...)
		}
		p.moves = append(p.moves, draw(random, 3, stepping(20))...)

		story := strings.Join(p.check(t, random, 5), "")
		if lines := strings.Count(story, "kind=log"); lines < 50 {
			t.Errorf("the programs printed only %d lines:\n%s", lines, story)
		}
	})
}
