package protocol

import (
	"bytes"
	"fmt"
	"math"
	"strconv"

	"github.com/lyrebird/lyrebird/runtime/event"
)

// Phrased is the JSON of a value as phrases and their numbers, for any number of clients. It begins with a comma, for a
// place in a list.
type Phrased []piece

type piece struct {
	phrase *phrase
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

// PhraseFields cuts an object, or a part of one, into several phrases. Its fields change apart from each other, so as one
// phrase it would seldom be the same twice.
func (b *Phrasebook) PhraseFields(text []byte) Phrased {
	p := b.read(",", text)
	p.cuts = true
	return p.finish()
}

// PhraseEvent makes one phrase of an event's JSON.
func (b *Phrasebook) PhraseEvent(e *event.Event, text []byte) Phrased {
	afterTick := text[bytes.IndexByte(text, ','):]
	p := b.read(`,{"tick":`+string(tickHole), afterTick)
	// A notice is a script's own word to a client, in which any digit may matter.
	p.exact = e.Kind == event.Notice
	phrased := p.finish()
	phrased[0].hasTick = true
	phrased[0].tick = e.Tick
	return phrased
}

// phraser reads JSON that has no spaces between its tokens.
type phraser struct {
	book *Phrasebook
	rest []byte
	// cuts ends a phrase after each list or object, and exact leaves in the phrase a number that a hole would round.
	cuts, exact bool

	depth int
	// lookDepth, unless zero, is that of the look that is being read. A look never changes, so its numbers need no holes.
	lookDepth int

	done            Phrased
	phrase, numbers []byte
}

// read begins a value, whose first phrase opens with some text.
func (b *Phrasebook) read(opening string, rest []byte) *phraser {
	const usualNumbers = 24
	buffer := append(b.reader.phrase[:0], opening...)
	b.reader = phraser{book: b, rest: rest, phrase: buffer, numbers: make([]byte, 0, usualNumbers)}
	return &b.reader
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
	p.done = append(p.done, piece{phrase: p.book.find(p.phrase), numbers: p.numbers})
	p.phrase = p.phrase[:0]
	p.numbers = p.numbers[len(p.numbers):]
}

// count returns how many of the next bytes pass a test.
func (p *phraser) count(passes func(byte) bool) (n int) {
	for n < len(p.rest) && passes(p.rest[n]) {
		n++
	}
	return n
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
	p.keep(1)
	switch c {
	case '{', '[':
		p.depth++
		if p.lookDepth == 0 && bytes.HasSuffix(p.phrase[:len(p.phrase)-1], []byte(`"look":`)) {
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
	length := p.count(isOfNumber)
	n, _ := strconv.ParseFloat(string(p.rest[:length]), 64)
	thousandths := math.Round(n * 1000)
	// Twice the thousandths of a number within this bound are exact in a client that has only floats.
	const largest = 1e12
	switch {
	case p.lookDepth != 0 || math.Abs(n) > largest || p.exact && thousandths/1000 != n:
		p.keep(length)
	case int64(thousandths)%1000 == 0:
		p.fill(length, int64(thousandths)/1000)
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
			p.keep(p.count(isPlain))
		}
	}
	p.keep(1)
}

func (p *phraser) readDigitsOfString() {
	const longest = 9
	length := p.count(isDigit)
	isWord := endsWord(p.phrase[len(p.phrase)-1]) && endsWord(p.rest[length])
	if !isWord || p.lookDepth != 0 || p.rest[0] == '0' || length > longest {
		p.keep(length)
		return
	}
	n, _ := strconv.ParseInt(string(p.rest[:length]), 10, 64) // it is a few digits
	p.fill(length, n)
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }
func isOfNumber(c byte) bool {
	return isDigit(c) || c == '.' || c == '-' || c == '+' || c == 'e' || c == 'E'
}
func isPlain(c byte) bool {
	return c != '"' && c != '\\' && c != numberHole && c != tickHole && !isDigit(c)
}
func endsWord(c byte) bool { return c == ' ' || c == '"' }
