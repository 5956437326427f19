package forks

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
)

const asking = `return { actions = { action.run(function()
	wait(0)
	local results, why = wait.trials({ 1, 2 }, function(choice) wait(choice) return choice end)
	print(why or tostring(results[1]) .. " " .. tostring(results[2]))
end) } }`

func logsOf(game *bindings.Game, ticks int) string {
	var told strings.Builder
	for range ticks {
		game.World().Step()
		told.WriteString(readEvents(game.World()))
	}
	return told.String()
}

func TestTrialsAreUnsupportedWhileTheGameCannotBeCopied(t *testing.T) {
	game := start(openMod(asking, bindings.Limits{}, holding(make(chan int))))
	if told := logsOf(game, 2); !strings.Contains(told, "message=unsupported") {
		t.Errorf("the events are %s", told)
	}
	wantError(t, game.Warnings(), "feature.lua:3", "wait.trials cannot copy the game: a task has a chan int as its Data")
}

func TestAGoPanicInATrialStaysThere(t *testing.T) {
	panicking := running(func(func() *runtime.World) def.Body {
		return func(task *def.Task) (def.Wait, error) {
			if task.Waits > 0 {
				panic("too late")
			}
			return def.Wait{For: def.WaitTime, Seconds: 1.5}, nil
		}
	})
	told := logsOf(start(openMod(asking, bindings.Limits{}, panicking)), 2)
	if !strings.Contains(told, "message=1 false") || !strings.Contains(told, "choice 2: a Go callback panicked: too late") {
		t.Errorf("the events are %s", told)
	}
}

func TestARecordingHoldsTheLimitOnTrials(t *testing.T) {
	var file bytes.Buffer
	catalog, config := openMod(asking, bindings.Limits{TrialTicks: 350})
	config.Record = &file
	game := start(catalog, config)
	told := logsOf(game, 2)
	if err := game.StopRecording(); err != nil || !strings.Contains(told, "message=1 false") {
		t.Fatalf("the error is %v, and the events are %s", err, told)
	}

	replay, faults := must(bindings.ReadRecording(&file)).Replay(bindings.ReplayConfig{})
	if replay == nil {
		t.Fatal(faults)
	}
	if again := logsOf(replay.Game(), 2); !strings.Contains(again, "message=1 false") {
		t.Errorf("the replay's events are %s", again)
	}
}

func TestTrialsStopAtTheLimitOnTime(t *testing.T) {
	const endless = `return { actions = { action.run(function()
		local results = wait.trials({ {}, {} }, wait.forever, { seconds = 1e9 })
		print(tostring(results[1]) .. " " .. tostring(results[2]))
	end) } }`
	told := logsOf(start(openMod(endless, bindings.Limits{TrialTicks: -1, CallTime: 200 * time.Millisecond})), 1)
	if !strings.Contains(told, "message=false false") || !strings.Contains(told, "--call-time") {
		t.Errorf("the events are %s", told)
	}
}

func TestTheFaultOfABystanderSaysWhoseTrialItWas(t *testing.T) {
	failing := running(func(func() *runtime.World) def.Body {
		return func(task *def.Task) (def.Wait, error) {
			if task.Waits > 0 {
				return def.Wait{}, errors.New("too late")
			}
			return def.Wait{For: def.WaitTime, Seconds: 1.5}, nil
		}
	})
	told := logsOf(start(openMod(asking, bindings.Limits{}, failing)), 2)
	if !strings.Contains(told, "message=1 2") || !strings.Contains(told, "in the trial of choice 2 that mod asked for: too late") {
		t.Errorf("the events are %s", told)
	}
}

func TestAProfileChargesTrialsToTheLineThatAsked(t *testing.T) {
	const busy = `return { actions = { action.run(function()
		wait(0)
		wait.trials({ 1, 2, 3 }, function() for _ = 1, 10000 do end end)
	end) } }`
	game := start(openMod(busy, bindings.Limits{}))
	game.StartProfile()
	step(game, 2)

	costs := slices.DeleteFunc(game.Profile(), func(c bindings.CallbackCost) bool { return c.Callback != "wait.trials" })
	if len(costs) != 1 {
		t.Fatalf("the profile is %v", game.Profile())
	}
	if c := costs[0]; c.Feature != "mod" || c.Line != 3 || c.Calls != 3 || c.Instructions < 30_000 || c.Instructions > 100_000 {
		t.Errorf("the cost is %+v", c)
	}
}

func TestAReloadSwitchesTrialsOnAgain(t *testing.T) {
	const endless = `return { actions = { action.run(function() while true do wait.trials({ {} }, wait.forever) end end) } }`
	catalog, config := openMod(endless, bindings.Limits{TrialTicks: 200})
	game := start(catalog, config)
	// Each time, three requests are stopped, and then one fault says that the rest are not tried.
	for round := 1; round <= 2; round++ {
		step(game, 20)
		if count := game.World().FaultCount(); count != 4*round {
			t.Errorf("there are %d faults in round %d", count, round)
		}
		if faults := game.Reload(edited(catalog, "mod", "local _ = 1\n")); faults.Failed() {
			t.Fatal(faults)
		}
	}
}
