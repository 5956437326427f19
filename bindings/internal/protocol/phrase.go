package protocol

import (
	"bytes"
	"fmt"
	"math"
	"strconv"
	"unique"

	"github.com/lyrebird/lyrebird/runtime/event"
)

// Phrased is the JSON of a value as phrases and their numbers, for any number of clients. It begins with a comma, for a
// place in a list.
type Phrased []piece

type piece struct {
	// phrase is made unique once, so that no client need compare its text.
	phrase unique.Handle[string]
	// If hasTick is set, the phrase's first hole is for tick. Numbers fills the others.
	hasTick bool
	tick    int64
	numbers []byte
}

// The holes of a phrase: for a whole number, and for a tick, which is given as so many before the message's.
const (
	numberHole = '~'
	tickHole   = '^'
)

// PhraseFields cuts an object into several phrases. Its parts change apart from each other, so as one phrase it would
// seldom be the same twice.
func PhraseFields(text []byte) Phrased {
	p := phraser{rest: text, cuts: true, phrase: []byte(",")}
	return p.finish()
}

// PhraseEvent makes one phrase of an event's JSON.
func PhraseEvent(e *event.Event, text []byte) Phrased {
	afterTick := text[bytes.IndexByte(text, ','):]
	// A notice is a script's own word to a client, in which any digit may matter.
	p := phraser{rest: afterTick, exact: e.Kind == event.Notice, phrase: append([]byte(`,{"tick":`), tickHole)}
	phrased := p.finish()
	phrased[0].hasTick = true
	phrased[0].tick = e.Tick
	return phrased
}

// phraser reads JSON that has no spaces between its tokens.
type phraser struct {
	rest []byte
	// cuts ends a phrase after each list or object, and exact leaves in the phrase a number that a hole would round.
	cuts, exact bool

	depth int
	// lookDepth, unless zero, is that of the look that is being read. A look never changes, so its numbers need no holes.
	lookDepth int

	done            Phrased
	phrase, numbers []byte
}

func (p *phraser) finish() Phrased {
	for len(p.rest) > 0 {
		switch c := p.rest[0]; {
		case c == '"':
			p.readString()
		case c == '-' || isDigit(c):
			p.readNumber()
		default:
			p.readOther(c)
		}
	}
	p.endPhrase()
	return p.done
}

func (p *phraser) endPhrase() {
	p.done = append(p.done, piece{phrase: unique.Make(string(p.phrase)), numbers: p.numbers})
	p.phrase = p.phrase[:0]
	p.numbers = nil
}

// keep moves some bytes into the phrase as they are.
func (p *phraser) keep(count int) {
	p.phrase = append(p.phrase, p.rest[:count]...)
	p.rest = p.rest[count:]
}

// fill puts a hole in the place of some bytes.
func (p *phraser) fill(count int, number int64) {
	p.phrase = append(p.phrase, numberHole)
	p.numbers = appendSigned(p.numbers, number)
	p.rest = p.rest[count:]
}

func (p *phraser) readOther(c byte) {
	opensLook := p.lookDepth == 0 && bytes.HasSuffix(p.phrase, []byte(`"look":`))
	p.keep(1)
	switch c {
	case '{', '[':
		p.depth++
		if opensLook {
			p.lookDepth = p.depth
		}
	case '}', ']':
		if p.depth == p.lookDepth {
			p.lookDepth = 0
		}
		p.depth--
		if p.cuts && p.lookDepth == 0 && bytes.HasPrefix(p.rest, []byte(",")) {
			p.endPhrase()
		}
	}
}

func (p *phraser) readNumber() {
	length := len(p.rest) - len(bytes.TrimLeft(p.rest, "+-.0123456789eE"))
	n, _ := strconv.ParseFloat(string(p.rest[:length]), 64)
	thousandths := math.Round(n * 1000)
	// Twice the thousandths of a number within this bound are exact in a client that has only floats.
	const largest = 1e12
	switch {
	case p.lookDepth != 0 || math.Abs(n) > largest || p.exact && thousandths/1000 != n:
		p.keep(length)
	case math.Mod(thousandths, 1000) == 0:
		p.fill(length, int64(thousandths/1000))
	default:
		p.fill(length, int64(thousandths))
		p.phrase = append(p.phrase, "e-3"...)
	}
}

// readString also makes a hole of a number that stands as a word, as in "Goblin 12".
func (p *phraser) readString() {
	p.keep(1)
	for p.rest[0] != '"' {
		c := p.rest[0]
		switch {
		case c == '\\':
			p.keep(2)
		case c == numberHole || c == tickHole:
			p.phrase = fmt.Appendf(p.phrase, `\u%04x`, c)
			p.rest = p.rest[1:]
		case isDigit(c):
			p.readDigitsOfString()
		default:
			p.keep(1)
		}
	}
	p.keep(1)
}

func (p *phraser) readDigitsOfString() {
	const longest = 9
	length := len(p.rest) - len(bytes.TrimLeft(p.rest, "0123456789"))
	isWord := endsWord(p.phrase[len(p.phrase)-1]) && endsWord(p.rest[length])
	if !isWord || p.lookDepth != 0 || p.rest[0] == '0' || length > longest {
		p.keep(length)
		return
	}
	n, _ := strconv.ParseInt(string(p.rest[:length]), 10, 64) // it is a few digits
	p.fill(length, n)
}

func isDigit(c byte) bool  { return c >= '0' && c <= '9' }
func endsWord(c byte) bool { return c == ' ' || c == '"' }
