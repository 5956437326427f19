package protocol

import "encoding/json"

// A compact tick is made of phrases: pieces of JSON with holes in place of their numbers. A game says the same few hundred
// things again and again, so each phrase is sent once, and from then on only its place in a list and the numbers that fill it.
// Poses, which are most of what changes, go apart from that, as steps from the last. docs/compact.md has the rules.

// Packed is the part of a [Tick] that only a client that asked for compact ones gets.
type Packed struct {
	// Forget empties the client's list of phrases, before Phrases are added to it.
	Forget  bool              `json:"forget,omitempty"`
	Phrases []Encoded[string] `json:"phrases,omitempty"`
	// Code gives the JSON of an object with the entities, the events and perhaps the you of the tick.
	Code Encoded[string] `json:"code,omitempty"`
	// Poses moves pawns and projectiles.
	Poses Encoded[string] `json:"poses,omitempty"`
}

// A number is some leading digits, lowest first, and one last digit. All are characters that JSON takes as they are.
const (
	firstLastDigit    = '#'
	lastDigits        = 57
	firstLeadingDigit = ']'
	leadingDigits     = 32
)

func appendUnsigned(b []byte, n uint64) []byte {
	for n >= lastDigits {
		b = append(b, firstLeadingDigit+byte(n%leadingDigits))
		n /= leadingDigits
	}
	return append(b, firstLastDigit+byte(n))
}

// appendSigned writes 0, -1, 1, -2 and so on as 0, 1, 2, 3, so that small numbers of either sign are short.
func appendSigned(b []byte, n int64) []byte {
	if n < 0 {
		return appendUnsigned(b, uint64(-2*n-1))
	}
	return appendUnsigned(b, uint64(2*n))
}

// The bounds on a client's list of phrases. A message that begins past either starts a new list.
const (
	maxPhrases     = 1800 // so that a place in the list takes at most two characters
	maxPhraseBytes = 512 << 10
)

// Packer writes the code of one client's compact ticks. The zero value is ready for its first.
type Packer struct {
	// places has, by the number of a phrase of the book, its place in the client's list. That counts from 1, and is 0 for none.
	book   *Phrasebook
	places []uint32
	// count and bytes are the size of the client's list.
	count, bytes int

	// These are of the message that is being written.
	tick   int64
	packed Packed
	code   []byte
}

// Pack returns all but the poses of the message for a tick, which is valid until the next call. You has the fields of that object.
func (p *Packer) Pack(book *Phrasebook, tick int64, entities, events, you []Phrased) Packed {
	if len(entities) == 0 && len(events) == 0 && len(you) == 0 {
		return Packed{}
	}
	mustForget := p.count > maxPhrases || p.bytes > maxPhraseBytes || p.book != book
	forget := mustForget && p.count > 0
	if mustForget {
		*p = Packer{book: book}
	}
	p.tick = tick
	p.packed = Packed{Forget: forget}
	p.code = append(p.code[:0], '"')
	p.addText(`{"entities":[`)
	p.addList(entities)
	p.addText(`],"events":[`)
	p.addList(events)
	if len(you) == 0 {
		p.addText(`]}`)
	} else {
		p.addText(`],"you":{`)
		p.addList(you)
		p.addText(`}}`)
	}
	p.code = append(p.code, '"')
	p.packed.Code = p.code
	return p.packed
}

func (p *Packer) addList(values []Phrased) {
	for i, value := range values {
		for j := range value {
			piece := &value[j]
			switch {
			case i == 0 && j == 0:
				p.addText(piece.phrase.text[len(","):])
			case piece.phrase.book != p.book:
				p.addText(piece.phrase.text)
			default:
				p.addPhrase(piece.phrase)
			}
			if piece.hasTick {
				p.code = appendSigned(p.code, p.tick-piece.tick)
			}
			p.code = append(p.code, piece.numbers...)
		}
	}
}

func (p *Packer) addText(text string) { p.addPhrase(p.book.find([]byte(text))) }

func (p *Packer) addPhrase(phrase *phrase) {
	if missing := phrase.number + 1 - len(p.places); missing > 0 {
		p.places = append(p.places, make([]uint32, missing)...)
	}
	if p.places[phrase.number] == 0 {
		p.count++
		p.bytes += len(phrase.text)
		p.places[phrase.number] = uint32(p.count)
		quoted, _ := json.Marshal(phrase.text) // a string has a form in JSON
		p.packed.Phrases = append(p.packed.Phrases, quoted)
	}
	p.code = appendUnsigned(p.code, uint64(p.places[phrase.number]-1))
}

// Pose is x, y, yaw, z and pitch, in whole centimetres and degrees. Those that change most come first.
type Pose [5]int64

// PoseStep is the way from one pose to another, as [Packed.Poses] has it.
type PoseStep []byte

// StepBetween returns the step from one pose to another, which may be the same.
func StepBetween(from, to *Pose) PoseStep {
	var changed uint64
	for i := range to {
		if from[i] != to[i] {
			changed |= 1 << i
		}
	}
	step := appendUnsigned(nil, changed)
	for i := range to {
		if from[i] != to[i] {
			step = appendSigned(step, to[i]-from[i])
		}
	}
	return step
}

// Poses gathers the steps of one tick. The zero value has none.
type Poses struct {
	text   []byte
	lastID uint64
}

// Add takes the step of an entity. Ids must rise.
func (p *Poses) Add(id uint64, step PoseStep) {
	if p.text == nil {
		p.text = []byte{'"'}
	}
	p.text = appendUnsigned(p.text, id-p.lastID)
	p.text = append(p.text, step...)
	p.lastID = id
}

// Encoded returns the value of [Packed.Poses], until the next Add.
func (p *Poses) Encoded() Encoded[string] {
	if p.text == nil {
		return nil
	}
	return append(p.text, '"')
}
