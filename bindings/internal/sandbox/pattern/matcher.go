package pattern

import "strings"

// Span is the bytes of the subject from Start up to End.
type Span struct{ Start, End int }

// The End of a capture that has only a Start.
const (
	Position   = -1 // ()
	Unfinished = -2 // a ( with no ), which is a fault only if it is read
)

// Matcher matches one pattern against one subject.
type Matcher struct {
	Pattern *Pattern
	Subject string
	// Spend is told of the work done, at least every few thousand steps. It
	// stops a match that has gone on too long by panicking.
	Spend func(steps int) `snapshot:"-"`

	steps    int
	choices  []choice
	captures [MaxCaptures]Span
}

// choice is a repetition that could end elsewhere.
type choice struct {
	item     int
	at       int // where it ends now
	shortest int // for a greedy one, where it began
}

const stepsPerReport = 4096

// Captures returns the captures of the last match, valid until the next.
func (m *Matcher) Captures() []Span {
	for _, index := range m.Pattern.opened {
		m.captures[index].End = Unfinished
	}
	return m.captures[:m.Pattern.captures]
}

// Find returns the first match that starts at or after from.
func (m *Matcher) Find(from int) (match Span, found bool, err error) {
	for ; from <= len(m.Subject); from++ {
		match.Start = from
		match.End, found, err = m.matchAt(from)
		if found || err != nil || m.Pattern.anchored {
			break
		}
	}
	m.report()
	return match, found, err
}

func (m *Matcher) report() {
	steps := m.steps
	m.steps = 0
	m.Spend(steps)
}

// matchAt tries the whole pattern at one place in the subject.
func (m *Matcher) matchAt(at int) (end int, found bool, err error) {
	items := m.Pattern.items
	m.choices = m.choices[:0]
	for next := 0; next < len(items); next++ {
		m.steps++
		if m.steps > stepsPerReport {
			m.report()
		}
		if items[next].op == invalid {
			return 0, false, m.Pattern.fault
		}
		at = m.advance(next, at)
		if at < 0 {
			next, at = m.backtrack()
		}
		if at < 0 {
			return 0, false, nil
		}
	}
	return at, true, nil
}

// advance matches one item and returns where it ends, or -1.
func (m *Matcher) advance(index, at int) int {
	it := &m.Pattern.items[index]
	subject := m.Subject
	switch it.op {
	case one:
		if at == len(subject) || !it.set.has(subject[at]) {
			return -1
		}
		return at + 1
	case optional, greedy:
		end := at
		limit := len(subject)
		if it.op == optional {
			limit = min(limit, at+1)
		}
		for end < limit && it.set.has(subject[end]) {
			end++
		}
		if end > at {
			m.steps += end - at
			m.choices = append(m.choices, choice{item: index, at: end, shortest: at})
		}
		return end
	case lazy:
		m.choices = append(m.choices, choice{item: index, at: at})
	case captureStart, position:
		m.captures[it.capture] = Span{Start: at, End: Position}
	case captureEnd:
		m.captures[it.capture].End = at
	case backReference:
		span := m.captures[it.capture]
		m.steps += max(span.End-span.Start, 0) / 16
		if span.End < 0 || !strings.HasPrefix(subject[at:], subject[span.Start:span.End]) {
			return -1
		}
		return at + span.End - span.Start
	case balanced:
		return m.balance(it, at)
	case frontier:
		if it.set.has(m.byteAt(at-1)) || !it.set.has(m.byteAt(at)) {
			return -1
		}
	case atEnd:
		if at != len(subject) {
			return -1
		}
	}
	return at
}

// backtrack moves the latest repetition that can end elsewhere, and returns
// its item and its new end, or -1 if none is left.
func (m *Matcher) backtrack() (index, at int) {
	for ; len(m.choices) > 0; m.choices = m.choices[:len(m.choices)-1] {
		c := &m.choices[len(m.choices)-1]
		if it := &m.Pattern.items[c.item]; it.op != lazy {
			if c.at > c.shortest {
				c.at--
				return c.item, c.at
			}
		} else if c.at < len(m.Subject) && it.set.has(m.Subject[c.at]) {
			c.at++
			return c.item, c.at
		}
	}
	return 0, -1
}

// balance matches %b, and returns where it ends, or -1.
func (m *Matcher) balance(it *item, at int) int {
	if at == len(m.Subject) || m.Subject[at] != it.left {
		return -1
	}
	for depth := 1; depth > 0; m.steps++ {
		at++
		if at == len(m.Subject) {
			return -1
		}
		switch m.Subject[at] {
		case it.right:
			depth--
		case it.left:
			depth++
		}
	}
	return at + 1
}

// byteAt takes the subject to have a zero byte at each end.
func (m *Matcher) byteAt(i int) byte {
	if i < 0 || i >= len(m.Subject) {
		return 0
	}
	return m.Subject[i]
}
