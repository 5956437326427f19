// Package pattern matches Lua 5.1 patterns, counting its steps.
//
// A pattern is compiled to a list of items and matched by backtracking over an
// explicit stack, so neither a long subject nor a long pattern recurses.
package pattern

import (
	"errors"
	"strings"
)

// MaxCaptures is the most captures that a pattern may have.
const MaxCaptures = 32

type operation uint8

const (
	one           operation = iota // a byte of the set
	optional                       // ?
	greedy                         // *
	lazy                           // -
	captureStart                   // (
	captureEnd                     // )
	position                       // ()
	backReference                  // %1
	balanced                       // %b
	frontier                       // %f
	atEnd                          // $
	invalid                        // Lua reports a fault in a pattern only if matching reaches it
)

// item is one step of a pattern.
type item struct {
	set         set
	op          operation
	capture     uint8 // its index, from 0
	left, right byte  // those of %b
}

// Pattern is a compiled pattern. It is immutable.
type Pattern struct {
	items    []item
	anchored bool
	captures int
	opened   []uint8 // captures with no end yet
	fault    error   // what the invalid item reports
}

// Compile compiles a pattern. A leading ^ anchors it only if anchors is set,
// since gmatch takes it literally.
func Compile(text string, anchors bool) *Pattern {
	p := &Pattern{}
	if anchors {
		text, p.anchored = strings.CutPrefix(text, "^")
	}
	c := compiler{Pattern: p, rest: text}
	for c.rest != "" && p.fault == nil {
		p.fault = c.item()
	}
	if p.fault != nil {
		p.items = append(p.items, item{op: invalid})
	}
	return p
}

// Anchored reports whether the pattern matches only where the search starts.
func (p *Pattern) Anchored() bool { return p.anchored }

type compiler struct {
	*Pattern
	rest   string
	closed uint32 // a bit for each finished capture
}

// emit adds an item, and consumes the bytes that spell it.
func (c *compiler) emit(length int, it item) {
	c.items = append(c.items, it)
	c.rest = c.rest[length:]
}

// item compiles what the rest of the pattern starts with.
func (c *compiler) item() error {
	switch rest := c.rest; {
	case rest[0] == '(':
		return c.openCapture()
	case rest[0] == ')':
		if len(c.opened) == 0 {
			return errors.New("invalid pattern capture")
		}
		index := c.opened[len(c.opened)-1]
		c.opened = c.opened[:len(c.opened)-1]
		c.closed |= 1 << index
		c.emit(1, item{op: captureEnd, capture: index})
	case rest == "$":
		c.emit(1, item{op: atEnd})
	case strings.HasPrefix(rest, "%b"):
		if len(rest) < 4 {
			return errors.New("unbalanced pattern")
		}
		c.emit(4, item{op: balanced, left: rest[2], right: rest[3]})
	case strings.HasPrefix(rest, "%f"):
		if !strings.HasPrefix(rest[2:], "[") {
			return errors.New("missing '[' after '%f' in pattern")
		}
		members, length, err := parseSet(rest[2:])
		if err != nil {
			return err
		}
		c.emit(2+length, item{op: frontier, set: members})
	case len(rest) > 1 && rest[0] == '%' && rest[1] >= '0' && rest[1] <= '9':
		if rest[1] == '0' || c.closed&(1<<(rest[1]-'1')) == 0 {
			return errors.New("invalid capture index")
		}
		c.emit(2, item{op: backReference, capture: rest[1] - '1'})
	default:
		return c.repetition()
	}
	return nil
}

func (c *compiler) openCapture() error {
	if c.captures == MaxCaptures {
		return errors.New("too many captures")
	}
	index := uint8(c.captures)
	c.captures++
	if strings.HasPrefix(c.rest, "()") {
		c.closed |= 1 << index
		c.emit(2, item{op: position, capture: index})
	} else {
		c.opened = append(c.opened, index)
		c.emit(1, item{op: captureStart, capture: index})
	}
	return nil
}

// repetition compiles a set of bytes, and any ?, *, - or + after it.
func (c *compiler) repetition() error {
	members, length, err := parseSet(c.rest)
	if err != nil {
		return err
	}
	c.rest = c.rest[length:]
	switch c.rest[:min(1, len(c.rest))] {
	case "?":
		c.emit(1, item{op: optional, set: members})
	case "*":
		c.emit(1, item{op: greedy, set: members})
	case "-":
		c.emit(1, item{op: lazy, set: members})
	case "+":
		c.emit(0, item{op: one, set: members})
		c.emit(1, item{op: greedy, set: members})
	default:
		c.emit(0, item{op: one, set: members})
	}
	return nil
}
