package cli_test

import (
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/lyrebird/lyrebird/bindings"
)

var hoard = map[string]string{"features/hoard/feature.lua": `
	local state = define.state({})
	define.experience("hoard", { actions = { action.run(function()
		for i = 1, 20000 do state[i] = math.random() end
	end) } })
	return {}`}

// earlierSave returns a folder with the hoard in it, and its save at tick 1.
func earlierSave(t *testing.T) *process {
	p := launch(t, hoard, "run", "hoard", "--for", "17ms", "--save", "game.lysave")
	p.until("the end", func(string) bool { return false })
	return p
}

func TestKillWhileSavingLeavesAUsableFile(t *testing.T) {
	p, random := earlierSave(t), rand.New(rand.NewPCG(1, 2))
	for round := range 16 {
		before, err := bindings.ReadSaveFile(p.path("game.lysave"))
		p.must(err)
		entries, _ := os.ReadDir(p.dir)
		command := exec.Command(runner, "run", "--load", "game.lysave", "--for", "17ms", "--save", "game.lysave")
		command.Dir = p.dir
		p.must(command.Start())
		exited := make(chan error, 1)
		go func() { exited <- command.Wait() }()
		if round%4 == 0 {
			time.Sleep(time.Duration(random.Int64N(int64(200 * time.Millisecond))))
		} else {
			// The writing itself is brief, so this waits for its draft to appear.
			for now := entries; len(now) == len(entries) && len(exited) == 0; {
				now, _ = os.ReadDir(p.dir)
			}
			time.Sleep(time.Duration(random.Int64N(int64(300 * time.Microsecond))))
		}
		_ = command.Process.Kill() // it may have finished
		<-exited

		if after, err := bindings.ReadSaveFile(p.path("game.lysave")); err != nil {
			t.Fatalf("round %d: %v", round, err)
		} else if ahead := after.Tick() - before.Tick(); ahead != 0 && ahead != 1 {
			t.Fatalf("round %d: the save went from tick %d to %d", round, before.Tick(), after.Tick())
		}
	}
}

// A limit on the size of files fails a write halfway, as a full disk does.
func TestAFullDiskLeavesTheEarlierSaveWhole(t *testing.T) {
	shell, err := exec.LookPath("sh")
	if err != nil {
		t.Skip("there is no sh to set a limit with")
	}
	p := earlierSave(t)
	command := exec.Command(shell, "-c", `trap "" XFSZ; ulimit -f 16; exec "$0" run hoard --for 1s --save game.lysave`, runner)
	command.Dir = p.dir
	out, _ := command.CombinedOutput()
	const want = "cannot save to game.lysave: file too large; any earlier save there is whole"
	if command.ProcessState.ExitCode() != 1 || !strings.Contains(string(out), want) {
		t.Errorf("exit status %d:\n%s", command.ProcessState.ExitCode(), out)
	}
	drafts, _ := filepath.Glob(p.path(".*"))
	if save, err := bindings.ReadSaveFile(p.path("game.lysave")); err != nil || save.Tick() != 1 || len(drafts) > 0 {
		t.Errorf("the save gives %v, beside the drafts %v", err, drafts)
	}
}
