package sandbox

import (
	"fmt"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/peek"
)

// Work is something that a budget is spent on, other than the script's own instructions.
type Work struct {
	// What completes "much of it on", and Cure says how to spend less.
	What, Cure string
}

var (
	joiningStrings = &Work{
		What: "joining long strings with ..",
		Cure: "collect the pieces in a list for table.concat",
	}
	shiftingLists = &Work{
		What: "shifting a long list in table.insert or table.remove",
		Cure: "add and remove items at its end",
	}
	skippingRemovedKeys = &Work{
		What: "passing a table's removed keys in pairs or next",
		Cure: "copy the keys that are left to a new table",
	}
)

// cheapCall is what a call may cost and stay off the bill. Such calls use up a budget only in a long loop,
// which is then the thing to look for.
const cheapCall = 64

// bill keeps what a call has paid for costly work, so that a spent budget can say where it went.
type bill struct {
	// running is what has been charged since an instruction last ran, and is not in the items yet.
	running int64
	// left is the budget after the last charge. Nothing marks the end of a Go call, since that would slow them all.
	// But each instruction lowers the budget, so if it is no longer this, the call has ended.
	left  int64
	items []billItem
}

// billItem is the total of one kind of work, or else of the Go function with a name.
type billItem struct {
	work         *Work
	function     string
	at           Position // of the latest charge
	instructions int64
}

// left returns what remains of the budget.
func (m *meter) left() int64 { return m.fuel + m.reserve }

// unbilled returns what the running Go function has been charged that is not in the items yet.
func (m *meter) unbilled() int64 {
	if m.left() != m.bill.left {
		return 0
	}
	return m.bill.running
}

// billCall bills the running Go function for a charge that is about to be made, once its call is no longer cheap.
func (t *thread) billCall(instructions int64) {
	m := &t.state.meter
	m.bill.running = m.unbilled() + instructions
	m.bill.left = m.left() - instructions
	if m.bill.running > cheapCall {
		t.itemize(billItem{function: runningFunction(t), instructions: m.bill.running})
		m.bill.running = 0
	}
}

// callingBack runs a function that a library function calls for each of many things, such as a comparator.
// Its instructions are billed to the library function, but only once it returns, so an endless loop in it is reported as one.
func (t *thread) callingBack(call func()) {
	m := &t.state.meter
	unbilled := m.unbilled()
	before := m.left()
	call()
	m.bill.running = unbilled + before - m.left()
	m.bill.left = m.left()
	t.billCall(0)
}

// runningFunction names the running Go function. It is empty for one without a name, such as a metamethod.
func runningFunction(t *thread) string {
	f := peek.Top(t.L)
	if f == nil || !f.Fn.IsG {
		return ""
	}
	standard := standardNames[f.Fn]
	if standard != "" {
		return standard
	}
	site := siteOf(f.Parent)
	if site == nil || site.Arguments == nil || operandAt(f.Parent, -1).Name == "?" {
		return ""
	}
	return operandAt(f.Parent, -1).Name
}

// itemize adds instructions to the bill's total for their kind of work or their function.
func (t *thread) itemize(item billItem) {
	item.at = t.position()
	b := &t.state.meter.bill
	for i, old := range b.items {
		if old.work == item.work && old.function == item.function {
			item.instructions += old.instructions
			b.items[i] = item
			return
		}
	}
	// The search must stay short, even for a script that makes up names.
	const mostItems = 100
	if len(b.items) < mostItems {
		b.items = append(b.items, item)
	}
}

// explainBudget returns the message for a budget that is spent.
func (t *thread) explainBudget() string {
	m := &t.state.meter
	total := t.state.instructions(m.budget)
	usedUp := fmt.Sprintf("the script used up its budget of %d instructions", total)
	raise := "or raise the limit with --" + m.budget.limit()

	var largest billItem
	for _, item := range m.bill.items {
		if item.instructions > largest.instructions {
			largest = item
		}
	}
	if largest.instructions <= total/3 {
		return fmt.Sprintf("%s; look for a loop that never ends, %s", usedUp, raise)
	}

	work := largest.describe()
	if largest.at != t.position() && largest.at.File != "" {
		work.What += " at " + largest.at.String()
	}
	return fmt.Sprintf("%s, much of it on %s; %s, %s", usedUp, work.What, work.Cure, raise)
}

func (item billItem) describe() Work {
	switch {
	case item.work != nil:
		return *item.work
	case item.function == "":
		return Work{What: "the work behind an operator, an assignment or a loop's iterator", Cure: "give it less data"}
	}
	return Work{What: "calls of " + item.function, Cure: "call it less often or with less data"}
}
