package sandbox

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
	_ "unsafe" // for go:linkname

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/peek"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/syntax"
)

// stockOperations lets a test break one of gopher-lua's instructions. Such a test must not be parallel.
//
//go:linkname stockOperations github.com/yuin/gopher-lua.jumpTable
var stockOperations [lua.OP_NOP + 1]func(*lua.LState, uint32, *peek.Frame) int

func TestTheErrorAndTheManualNameTheVersionInGoMod(t *testing.T) {
	mention := regexp.MustCompile(regexp.QuoteMeta(gopherLuaModule) + ` (v[\w.+-]*\w)`)
	for _, path := range []string{"go.mod", "docs/lua.md"} {
		text, err := os.ReadFile("../../../" + path)
		if err != nil {
			t.Fatal(err)
		}
		mentions := mention.FindAllSubmatch(text, -1)
		if len(mentions) == 0 {
			t.Errorf("%s names no version of gopher-lua", path)
		}
		for _, m := range mentions {
			if version := string(m[1]); version != gopherLuaVersion {
				t.Errorf("%s names gopher-lua %s, and gopherLuaVersion is %s", path, version, gopherLuaVersion)
			}
		}
	}
}

func TestABrokenInstructionGivesTheError(t *testing.T) {
	if err := verifyInterpreter(); err != nil {
		t.Fatal(err)
	}
	// The sandbox's loop runs these itself in all ordinary cases, or its compiler replaces them with helpers.
	notLeftToGopherLua := []int{
		lua.OP_MOVE, lua.OP_LOADK, lua.OP_GETUPVAL, lua.OP_GETGLOBAL, lua.OP_JMP, lua.OP_TEST, lua.OP_MOD, lua.OP_POW, lua.OP_CONCAT,
	}
	cure := "replace " + gopherLuaModule + " => " + gopherLuaModule + " " + gopherLuaVersion
	breakages := map[string]func(*lua.LState, uint32, *peek.Frame) int{
		"panics": func(*lua.LState, uint32, *peek.Frame) int { panic("broken") },
		"repeats for ever": func(L *lua.LState, _ uint32, _ *peek.Frame) int {
			peek.Top(L).Pc--
			return 0
		},
		"does nothing": func(*lua.LState, uint32, *peek.Frame) int { return 0 },
	}
	for op, sound := range stockOperations[:lua.OP_NOP] {
		for how, broken := range breakages {
			// gopher-lua gets only the last step of a for loop, which does nothing that a script can see.
			harmless := how == "does nothing" && op == lua.OP_FORLOOP
			if harmless || slices.Contains(notLeftToGopherLua, op) {
				continue
			}
			stockOperations[op] = broken
			err := verifyInterpreter()
			stockOperations[op] = sound
			if err == nil || !strings.Contains(err.Error(), cure) {
				t.Errorf("when operation %d %s, the error is %v", op, how, err)
			}
		}
	}
}

func TestAnotherEncodingIsSeenWithoutRunningIt(t *testing.T) {
	tree, _ := syntax.Parse(knownSource)
	proto, err := lua.Compile(tree.Body, "known")
	if err != nil {
		t.Fatal(err)
	}
	for change, encode := range map[string]func(i peek.Instruction) peek.Instruction{
		"another jump bias": func(i peek.Instruction) peek.Instruction {
			if i.Jumps() {
				return i.WithJump(i.Jump() + 1)
			}
			return i
		},
		"B and C swapped":       func(i peek.Instruction) peek.Instruction { return i.WithB(i.C()).WithC(i.B()) },
		"no mark for constants": func(i peek.Instruction) peek.Instruction { return i.WithC(i.C() &^ peek.ConstantBit) },
	} {
		var code []uint32
		for _, word := range proto.Code {
			code = append(code, uint32(encode(peek.Instruction(word))))
		}
		if compareCode(code) == nil {
			t.Errorf("code with %s passes", change)
		}
	}
}

func TestAStageThatPanicsOrHangsIsAnError(t *testing.T) {
	release := make(chan struct{})
	defer close(release)
	hang := func() error {
		<-release
		return nil
	}
	if err := supervise(10*time.Millisecond, hang); err == nil || !strings.Contains(err.Error(), "never ends") {
		t.Errorf("a stage that hangs gave %v", err)
	}
	if err := supervise(time.Minute, func() error { panic("broken") }); err == nil || !strings.Contains(err.Error(), "broken") {
		t.Errorf("a stage that panics gave %v", err)
	}
}

func BenchmarkVerifyInterpreter(b *testing.B) {
	for b.Loop() {
		if err := verifyInterpreter(); err != nil {
			b.Fatal(err)
		}
	}
}
