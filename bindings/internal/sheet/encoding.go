package sheet

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const encodingHint = `save it as "CSV UTF-8", or name its encoding, as in { encoding = "windows-1252" }`

// IsEncoding reports whether a name may be Options.Encoding.
func IsEncoding(name string) bool {
	named, err := htmlindex.Get(name)
	return err == nil && named != encoding.Replacement
}

// decode returns a file's text, with "\n" between its lines.
func (r *reader) decode(data []byte) (string, *Problem) {
	if bytes.HasPrefix(data, []byte("PK\x03\x04")) || bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")) {
		return "", &Problem{Line: 1, Message: "this is a workbook, and not text", Hint: `save it as "CSV UTF-8"`}
	}
	// These decoders never fail. They put U+FFFD for what they cannot read.
	text, _, _ := transform.String(unicode.BOMOverride(r.encodingOf(data).NewDecoder()), string(data))

	// DOS ended its files with Control-Z.
	text = strings.TrimRight(text, "\x1a")
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	line := 0
	for content := range strings.Lines(text) {
		line++
		if !utf8.ValidString(content) || strings.ContainsRune(content, 0) {
			return "", &Problem{Line: line, Message: "the text is neither UTF-8 nor UTF-16", Hint: encodingHint}
		}
	}
	r.doubtEncoding(data, text)
	return text, nil
}

// encodingOf returns the encoding of a file that has no byte-order mark.
func (r *reader) encodingOf(data []byte) encoding.Encoding {
	named, err := htmlindex.Get(r.Encoding)
	if err == nil && named != unicode.UTF8 {
		return named
	}
	// Features count on UTF-16 being read without a mark. Half of its first letter is a zero.
	switch bytes.IndexByte(data, 0) {
	case 0:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	case 1:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	}
	// unicode.UTF8 would hide bytes that are not UTF-8.
	return encoding.Nop
}

// doubtEncoding warns of the signs that the encoding was the wrong one.
func (r *reader) doubtEncoding(data []byte, text string) {
	lineAt := func(offset int) int { return 1 + strings.Count(text[:offset], "\n") }
	lost := strings.IndexRune(text, utf8.RuneError)
	if lost >= 0 {
		r.warn(lineAt(lost), "a character has been lost, and reads as \ufffd", encodingHint)
	}

	accent := strings.IndexFunc(text, func(c rune) bool { return c >= utf8.RuneSelf })
	wasUTF8 := utf8.Valid(data) && len(data) > utf8.RuneCount(data)
	if wasUTF8 && accent >= 0 && !bytes.ContainsRune(data, []rune(text[accent:])[0]) {
		r.warn(lineAt(accent), fmt.Sprintf("the text looks like UTF-8, but is read as %s", r.Encoding), "leave out the encoding option")
	}
}
