package sandbox

import (
	"errors"
	"fmt"
	"runtime/debug"
	"sync"
	"time"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/peek"
)

// The gopher-lua that the sandbox is written against. A host's go.mod can select another.
const (
	gopherLuaModule  = "github.com/yuin/gopher-lua"
	gopherLuaVersion = "v1.1.2"
)

// Verify returns an error, with the cause and the cure, unless scripts would run here as they do everywhere else.
// Every way into Lua must call it before [New].
//
// It compares gopher-lua's exported variables at each call, since a host can change them at any time. The tests of
// gopher-lua's code run once.
func Verify() error {
	if err := verifyVariables(); err != nil {
		return err
	}
	return verifyInterpreterOnce()
}

// verifyVariables compares those of gopher-lua's variables that change what scripts compute.
//
// The others are the host's to set. RegistrySize, RegistryGrowStep and CallStackSize are defaults for options that the
// sandbox always gives. LuaPath and the rest of the Lua… variables are read only by gopher-lua's package library, which
// the sandbox replaces.
func verifyVariables() error {
	switch {
	case !lua.CompatVarArg:
		return changedVariable("CompatVarArg", lua.CompatVarArg, true)
	case lua.FieldsPerFlush != 50:
		return changedVariable("FieldsPerFlush", lua.FieldsPerFlush, 50)
	case lua.MaxTableGetLoop != 100:
		return changedVariable("MaxTableGetLoop", lua.MaxTableGetLoop, 100)
	case lua.MaxArrayIndex != 1<<26:
		return changedVariable("MaxArrayIndex", lua.MaxArrayIndex, 1<<26)
	case !bool(lua.LTrue):
		return changedVariable("LTrue", lua.LTrue, true)
	case bool(lua.LFalse):
		return changedVariable("LFalse", lua.LFalse, false)
	case !isNil(lua.LNil):
		return changedVariable("LNil", fmt.Sprintf("a %T", lua.LNil), "a *lua.LNilType")
	}
	return nil
}

func changedVariable(name string, found, standard any) error {
	return fmt.Errorf("gopher-lua's variable lua.%s is %v, which changes what scripts compute; leave it at its default, %v",
		name, found, standard)
}

var verifyInterpreterOnce = sync.OnceValue(verifyInterpreter)

// verifyInterpreter tests gopher-lua's code. Each stage relies on those before it, so no private field is touched
// unless the layouts match, and no bytecode runs unless it is encoded as expected.
func verifyInterpreter() error {
	difference := supervise(10*time.Second, peek.Init, verifyEncoding, verifyAnswers)
	if difference == nil {
		return nil
	}
	return fmt.Errorf("this program's gopher-lua differs from %[2]s, which Lyrebird needs, in %[3]w; "+
		"put \"replace %[1]s => %[1]s %[2]s\" in its go.mod", gopherLuaModule, gopherLuaVersion, difference)
}

// supervise runs stages in order, and returns the first one's error. A panic or a bad memory access is an error too,
// and so is taking longer than the limit. The stages' goroutine is then left running, since Go cannot stop one.
func supervise(limit time.Duration, stages ...func() error) error {
	result := make(chan error, 1)
	go func() { result <- runStages(stages) }()

	// The limit is counted in many short waits, so that a process that was suspended for a while does not reach it.
	const waits = 100
	for range waits {
		select {
		case err := <-result:
			return err
		case <-time.After(limit / waits):
		}
	}
	return errors.New("that a test of it never ends")
}

func runStages(stages []func() error) (err error) {
	debug.SetPanicOnFault(true) // for this goroutine alone
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("that a test of it panics (%v)", cause)
		}
	}()
	for _, stage := range stages {
		if err := stage(); err != nil {
			return err
		}
	}
	return nil
}
