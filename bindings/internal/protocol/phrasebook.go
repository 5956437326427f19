package protocol

// Phrasebook has each phrase once for all clients, so that none of them need compare a phrase's text. The zero value is empty.
type Phrasebook struct {
	byText map[string]*phrase
	bytes  int
	// reader is used again for each value.
	reader phraser
}

type phrase struct {
	text string
	book *Phrasebook
	// number counts the phrases of its book. No client is told it, since it says what others have been told.
	number int
}

// IsFull reports whether the book should give way to a new one. Phrases that were said only once then go.
func (b *Phrasebook) IsFull() bool { return len(b.byText) > 1<<15 || b.bytes > 8<<20 }

func (b *Phrasebook) find(text []byte) *phrase {
	if found := b.byText[string(text)]; found != nil {
		return found
	}
	if b.byText == nil {
		b.byText = map[string]*phrase{}
	}
	added := &phrase{text: string(text), book: b, number: len(b.byText)}
	b.byText[added.text] = added
	b.bytes += len(text)
	return added
}
