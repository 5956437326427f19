package cli_test

import (
	"strings"
	"testing"
)

// saveAndWait writes a file, and returns once the server has taken it in.
func (v *visitor) saveAndWait(file, text string) {
	v.t.Helper()
	revision := v.last["history"]["revision"]
	v.write(file, text)
	v.await("the save of "+file, func() bool { return v.last["history"]["revision"] != revision })
	v.ask("ping")
}

func TestARefusedRestartOrLoadStaysRefused(t *testing.T) {
	t.Parallel()
	h := hostLedger(t, "play", "ledger")
	v := h.designer("Ada")
	v.ask("save")
	v.eval(payMe)
	v.ask("step", "ticks", 30)

	v.saveAndWait(ledgerFile, ledger+" oops(")
	v.refused("refused", "The running game goes on", "start")
	v.refused("refused", ledgerFile, "start", "experience", "ledger:ledger", "seed", 5)
	v.refused("refused", ledgerFile, "load")
	v.saveAndWait(ledgerFile, strings.Replace(ledger, "add = 3", "add = 4", 1))
	v.eval(payMe)
	if tick := v.eval("world.tick"); tick != "30" || v.gold() != 7 {
		t.Fatalf("after the fix the game is at tick %s, with %v gold", tick, v.gold())
	}
	if faults := objects(v.last["faults"]["faults"]); len(faults) > 0 {
		t.Errorf("the faults stay: %v", faults)
	}
	h.write("whole.lyrec", string(h.download("/recording")))
	h.replaysTo("whole.lyrec", v.eval("world:hash()"))
}
