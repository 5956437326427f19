package syntax

import (
	"fmt"
	"strings"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/number"
)

type kind uint8

const (
	endOfFile kind = iota
	symbol         // a keyword or punctuation
	name
	numeral
	quoted
)

type token struct {
	kind    kind
	text    string // for a string, its value
	source  string // as written
	value   float64
	line    int
	endLine int
}

var keywords = map[string]bool{
	"and": true, "break": true, "do": true, "else": true, "elseif": true, "end": true, "false": true,
	"for": true, "function": true, "if": true, "in": true, "local": true, "nil": true, "not": true,
	"or": true, "repeat": true, "return": true, "then": true, "true": true, "until": true, "while": true,
}

// IsName reports whether a text can name a variable, or a field without brackets.
func IsName(text string) bool {
	s := scanner{source: text}
	s.skipWord()
	return text != "" && isLetter(text[0]) && s.ended() && !keywords[text]
}

// scanner splits source into tokens. A copy of it can read ahead.
type scanner struct {
	source string
	at     int
	line   int
}

func (s *scanner) fail(line int, format string, args ...any) {
	panic(&Error{Line: line, Reached: s.line, Message: fmt.Sprintf(format, args...)})
}

// peek returns the byte n places ahead, or 0 past the end.
func (s *scanner) peek(n int) byte {
	if s.at+n < len(s.source) {
		return s.source[s.at+n]
	}
	return 0
}

func (s *scanner) ended() bool { return s.at >= len(s.source) }

func isDigit(c byte) bool   { return c >= '0' && c <= '9' }
func isLetter(c byte) bool  { return c == '_' || c|0x20 >= 'a' && c|0x20 <= 'z' }
func isNewline(c byte) bool { return c == '\n' || c == '\r' }

// newline consumes one line ending of any convention.
func (s *scanner) newline() {
	if next := s.peek(1); isNewline(next) && next != s.peek(0) {
		s.at++
	}
	s.at++
	s.line++
}

func (s *scanner) skipLine() {
	for !s.ended() && !isNewline(s.peek(0)) {
		s.at++
	}
}

// skipBlanks passes white space and comments.
func (s *scanner) skipBlanks() {
	for {
		switch c := s.peek(0); {
		case isNewline(c):
			s.newline()
		case c == ' ' || c == '\t' || c == '\v' || c == '\f':
			s.at++
		case c == '-' && s.peek(1) == '-':
			s.at += 2
			if level, ok := s.longBracket(); ok {
				s.longText(level, "comment")
			} else {
				s.skipLine()
			}
		default:
			return
		}
	}
}

// scan reads the next token.
func (s *scanner) scan() token {
	s.skipBlanks()
	t := token{line: s.line}
	start := s.at
	c := s.peek(0)
	level, long := s.longBracket()
	switch {
	case s.ended():
	case isLetter(c):
		s.skipWord()
		t.kind = name
		t.text = s.source[start:s.at]
		if keywords[t.text] {
			t.kind = symbol
		}
	case isDigit(c) || c == '.' && isDigit(s.peek(1)):
		t.kind = numeral
		t.value = s.numeral()
		t.text = s.source[start:s.at]
	case c == '"' || c == '\'':
		t.kind = quoted
		t.text = s.shortText()
	case long:
		t.kind = quoted
		t.text = s.longText(level, "string")
	default:
		s.at += s.symbolLength()
		t.kind = symbol
		t.text = s.source[start:s.at]
	}
	t.source = s.source[start:s.at]
	t.endLine = s.line
	return t
}

func (s *scanner) skipWord() {
	for isLetter(s.peek(0)) || isDigit(s.peek(0)) {
		s.at++
	}
}

// symbolLength returns the bytes of the punctuation here. A stray UTF-8 character is one token, so that a message shows it whole.
func (s *scanner) symbolLength() int {
	switch c := s.peek(0); {
	case c == '.' && s.peek(1) == '.' && s.peek(2) == '.':
		return 3
	case c == '.' && s.peek(1) == '.', s.peek(1) == '=' && strings.IndexByte("=~<>!", c) >= 0:
		return 2
	case c >= 0x80:
		n := 1
		for n < 4 && s.peek(n)&0xc0 == 0x80 {
			n++
		}
		return n
	}
	return 1
}

func (s *scanner) numeral() float64 {
	start := s.at
	for isDigit(s.peek(0)) || s.peek(0) == '.' {
		s.at++
	}
	if s.peek(0)|0x20 == 'e' && (s.peek(1) == '-' || s.peek(1) == '+') {
		s.at += 2
	}
	s.skipWord()
	x, ok := number.Parse(s.source[start:s.at])
	if !ok {
		s.fail(s.line, "malformed number near '%s'", abridge(s.source[start:s.at]))
	}
	return x
}

// shortText reads a string in quotes, and returns its value.
func (s *scanner) shortText() string {
	quote := s.peek(0)
	line := s.line
	s.at++

	var text []byte
	for s.peek(0) != quote {
		switch c := s.peek(0); {
		case s.ended() || isNewline(c):
			s.fail(line, "unfinished string: close it with %c on the same line", quote)
		case c == '\\':
			s.at++
			text = append(text, s.escape())
		default:
			text = append(text, c)
			s.at++
		}
	}
	s.at++
	return string(text)
}

// escape reads what follows a backslash. As in Lua 5.1, an unknown letter stands for itself.
func (s *scanner) escape() byte {
	c := s.peek(0)
	if isNewline(c) {
		s.newline()
		return '\n'
	}
	if isDigit(c) {
		code := 0
		for n := 0; n < 3 && isDigit(s.peek(0)); n++ {
			code = code*10 + int(s.peek(0)-'0')
			s.at++
		}
		if code > 255 {
			s.fail(s.line, `escape sequence \%d is too large: a byte is at most \255`, code)
		}
		return byte(code)
	}
	s.at++
	if i := strings.IndexByte("abfnrtv", c); i >= 0 {
		return "\a\b\f\n\r\t\v"[i]
	}
	return c
}

// longBracket reports whether [[ or [=*[ starts here, and with how many signs.
func (s *scanner) longBracket() (level int, ok bool) {
	if s.peek(0) != '[' {
		return 0, false
	}
	for s.peek(level+1) == '=' {
		level++
	}
	return level, s.peek(level+1) == '['
}

// longText reads a string or a comment in long brackets. It drops a first newline, and makes every other one \n.
func (s *scanner) longText(level int, what string) string {
	line := s.line
	closer := "]" + strings.Repeat("=", level) + "]"
	s.at += len(closer)
	if isNewline(s.peek(0)) {
		s.newline()
	}
	length := strings.Index(s.source[s.at:], closer)
	closed := length >= 0
	if !closed {
		length = len(s.source) - s.at
	}
	text := make([]byte, 0, length)
	for end := s.at + length; s.at < end; {
		if c := s.peek(0); isNewline(c) {
			text = append(text, '\n')
			s.newline()
		} else {
			text = append(text, c)
			s.at++
		}
	}
	if !closed {
		s.fail(line, "unfinished long %s: close it with %s", what, abridge(closer))
	}
	s.at += len(closer)
	return string(text)
}

// abridge shortens source text to fit in a one-line message.
func abridge(text string) string {
	end := min(len(text), 40)
	if i := strings.IndexAny(text[:end], "\r\n"); i >= 0 {
		end = i
	}
	if end < len(text) {
		return text[:end] + "..."
	}
	return text
}
