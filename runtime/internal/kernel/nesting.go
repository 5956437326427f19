package kernel

import (
	"cmp"
	"fmt"

	"github.com/lyrebird/lyrebird/runtime/def"
)

// A script may call the world, which runs another script, and so on. These limits end such a loop in a fault, long
// before the stack runs out.
const (
	MaxDepth         = 100
	maxCosmeticDepth = 16
)

// nesting tracks the calls under way that may run scripts.
type nesting struct {
	// busy is set while a start, a swap, a load or the middle of a tick is under way.
	busy  bool
	depth int
	// callbacks counts the calls of Call that are under way.
	callbacks int
	// overrun is the fault of a limit that was hit, while the calls that led there are still returning.
	overrun error
	// rests counts the times that depth has come back to zero.
	rests uint64

	cosmeticDepth   int
	cosmeticOverrun bool
	// pureDepth counts the calls of Purely among those of Cosmetically.
	pureDepth int
}

// Busy reports whether the caller is a callback, or anything else that runs within a tick.
func (k *Kernel) Busy() bool { return k.busy || k.depth > 0 || k.callbacks > 0 || k.Cosmetic() }

// BeginBusy begins a start, a swap, a load or the middle of a tick, none of which may begin within another.
// EndBusy must follow.
func (k *Kernel) BeginBusy() {
	k.busy = true
	k.HoldPanics()
}

// EndBusy undoes BeginBusy.
func (k *Kernel) EndBusy() {
	k.busy = false
	k.ReleasePanics()
}

// Depth returns how many levels have been entered and not left.
func (k *Kernel) Depth() int { return k.depth }

// Callbacks returns how many callbacks are under way.
func (k *Kernel) Callbacks() int { return k.callbacks }

// Enter counts one more level of calls that may run scripts. Unless it fails, Leave must follow.
// Once it has failed it keeps failing until all levels are left, which also stops loops that branch.
func (k *Kernel) Enter() error {
	if k.depth >= MaxDepth || k.overrun != nil {
		return k.tooDeep()
	}
	k.depth++
	return nil
}

func (k *Kernel) tooDeep() error {
	return k.Overrun(fmt.Sprintf("abilities, events and tag changes are nested more than %d deep", MaxDepth))
}

// Descend is Enter for work that must happen however deep the calls are, such as cleaning up.
func (k *Kernel) Descend() { k.depth++ }

// Leave undoes Enter or Descend.
func (k *Kernel) Leave() {
	k.depth--
	if k.depth == 0 {
		k.rest()
	}
}

// rest follows the outermost call. It stays a call so that Leave, which is everywhere, is small enough to be inlined.
//
//go:noinline
func (k *Kernel) rest() {
	k.overrun = nil
	k.rests++
	if k.caught != nil {
		k.passOnPanic()
	}
}

// Overrun makes Enter fail until all levels are left. It returns the fault of the first limit that was hit.
func (k *Kernel) Overrun(message string) error {
	if k.overrun == nil {
		k.overrun = &def.Fault{Message: message, Hint: "they trigger each other without end: add a condition, or a wait"}
	}
	return k.overrun
}

// Cosmetic reports whether cosmetic code is running, so that the world must not be changed.
func (k *Kernel) Cosmetic() bool { return k.cosmeticDepth > 0 }

// Cosmetically runs code that must not change the world. It fails if such calls are nested too deeply. They have a
// limit of their own, so that a cue handler cannot make gameplay hit the other.
func (k *Kernel) Cosmetically(work func()) error {
	if k.cosmeticDepth >= maxCosmeticDepth || k.cosmeticOverrun {
		k.cosmeticOverrun = true
		return k.cosmeticTooDeep()
	}
	k.cosmeticDepth++
	k.HoldPanics()
	defer k.leaveCosmetic()
	work()
	return nil
}

func (k *Kernel) leaveCosmetic() {
	k.cosmeticDepth--
	if k.cosmeticDepth == 0 {
		k.cosmeticOverrun = false
	}
	k.ReleasePanics()
}

func (k *Kernel) cosmeticTooDeep() error {
	if k.Pure() {
		return &def.Fault{Message: "a price depends on itself", Hint: "a price handler must not ask why_not of an ability that it prices"}
	}
	return &def.Fault{
		Message: fmt.Sprintf("cues are nested more than %d deep", maxCosmeticDepth),
		Hint:    "a handler must not send its own cue",
	}
}

// Pure reports whether pure code is running. That is cosmetic, and may not even send cues or move cameras.
func (k *Kernel) Pure() bool { return k.pureDepth > 0 }

// Purely is Call for a callback that is run for displays as well as for rules, and so must leave no trace.
func (k *Kernel) Purely(callback func() error) (err error) {
	k.pureDepth++
	defer func() { k.pureDepth-- }()
	tooDeep := k.Cosmetically(func() { err = k.Call(callback) })
	return cmp.Or(tooDeep, err)
}
