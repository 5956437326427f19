package browser_test

import "testing"

func TestControlsAreInAPlayersWords(t *testing.T) {
	p := visit(t, newPlayground(t).serve("homestead").designerURL, "game")
	const controls = "[data-role=bindings]"
	p.see(controls, "Move forward W", "Turn piece left Wheel ↑", "Spin piece right E", "Place piece LMB", "Stop building Esc", "Demolish X")
	p.seeNo(controls, "Notch")
	p.expectNothingCutOff(controls)
}
