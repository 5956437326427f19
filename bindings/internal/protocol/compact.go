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

// Packer writes the compact ticks of one client. The zero value is ready for its first.
type Packer struct {
	// places is the client's list of phrases.
	places map[string]uint64
	bytes  int

	// These are of the message that is being written.
	tick        int64
	packed      Packed
	code, poses []byte
	lastPosed   uint64
}

// Begin starts the message for a tick.
func (p *Packer) Begin(tick int64) {
	p.tick = tick
	p.packed = Packed{Forget: len(p.places) > maxPhrases || p.bytes > maxPhraseBytes}
	if p.places == nil || p.packed.Forget {
		p.places = map[string]uint64{}
		p.bytes = 0
	}
	p.code = append(p.code[:0], '"')
	p.poses = append(p.poses[:0], '"')
	p.lastPosed = 0
}

// End returns the message, which is valid until the next Begin. You may be nil.
func (p *Packer) End(entities, events []Phrased, you Phrased) Packed {
	if len(entities) > 0 || len(events) > 0 || you != nil {
		p.addPhrase(`{"entities":[`)
		p.addList(entities)
		p.addPhrase(`],"events":[`)
		p.addList(events)
		if you == nil {
			p.addPhrase(`]}`)
		} else {
			p.addPhrase(`],"you":`)
			p.addList([]Phrased{you})
			p.addPhrase(`}`)
		}
		p.packed.Code = append(p.code, '"')
	}
	if p.lastPosed != 0 {
		p.packed.Poses = append(p.poses, '"')
	}
	return p.packed
}

func (p *Packer) addList(values []Phrased) {
	for i, value := range values {
		for j := range value {
			piece := &value[j]
			if i == 0 && j == 0 {
				p.addPhrase(piece.phrase[len(","):])
			} else {
				p.addPhrase(piece.phrase)
			}
			if piece.hasTick {
				p.code = appendSigned(p.code, p.tick-piece.tick)
			}
			p.code = append(p.code, piece.numbers...)
		}
	}
}

func (p *Packer) addPhrase(phrase string) {
	place, known := p.places[phrase]
	if !known {
		place = uint64(len(p.places))
		p.places[phrase] = place
		p.bytes += len(phrase)
		quoted, _ := json.Marshal(phrase) // a string has a form in JSON
		p.packed.Phrases = append(p.packed.Phrases, quoted)
	}
	p.code = appendUnsigned(p.code, place)
}

// Pose is x, y, yaw, z and pitch, in whole centimetres and degrees. Those that change most come first.
type Pose [5]int64

// AddPose moves an entity from the pose that it was last given in this way, or from zeros. Ids must rise within a message.
func (p *Packer) AddPose(id uint64, from, to *Pose) {
	var changed uint64
	for i := range to {
		if from[i] != to[i] {
			changed |= 1 << i
		}
	}
	p.poses = appendUnsigned(p.poses, id-p.lastPosed)
	p.poses = appendUnsigned(p.poses, changed)
	for i := range to {
		if from[i] != to[i] {
			p.poses = appendSigned(p.poses, to[i]-from[i])
		}
	}
	p.lastPosed = id
}
