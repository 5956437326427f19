package recording

import "bytes"

// Payloads returns the payloads of a sound file's frames.
func Payloads(file []byte) (payloads [][]byte) {
	r := bytes.NewReader(file[preambleBytes:])
	var c chain
	for r.Len() > 0 {
		payloads = append(payloads, must(c.open(r)))
	}
	return payloads
}

// Seal returns a file of any payloads, with checksums that hold.
func Seal(payloads ...[]byte) (file []byte) {
	var c chain
	for _, payload := range payloads {
		file = append(file, c.seal(payload)...)
	}
	return file
}

// Forge returns a sound file with its frames edited.
func Forge(file []byte, edit func([]Frame)) []byte {
	payloads := Payloads(file)
	frames := make([]Frame, len(payloads))
	for i := range frames {
		must(0, decoding.Unmarshal(payloads[i], &frames[i]))
	}
	edit(frames)
	for i := range frames {
		payloads[i] = must(encoding.Marshal(frames[i]))
	}
	return Seal(payloads...)
}

// WithSum adds a checksum.
var WithSum = withSum
