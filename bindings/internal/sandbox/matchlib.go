package sandbox

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/pattern"
)

// The string functions that take patterns.

const (
	maxPatternBytes   = 1 << 16
	maxCachedPatterns = 64
	maxCachedBytes    = 256 // the longest pattern that a State keeps compiled
	maxKeptBytes      = 32  // the longest that an iterator of gmatch keeps compiled
)

type patternKey struct {
	text    string
	anchors bool
}

// matcher prepares a search. It charges the same whether or not the pattern was cached.
func (t *thread) matcher(subject, text string, anchors bool) *pattern.Matcher {
	if len(text) > maxPatternBytes {
		t.raiseLimit(LimitComplexity, "the pattern is longer than the limit of %d bytes; "+
			"search for plain text with string.find(s, text, 1, true)", maxPatternBytes)
	}
	t.charge(int64(len(text)) + 8)
	s := t.state
	key := patternKey{text: text, anchors: anchors}
	p := s.patterns[key]
	if p == nil {
		p = pattern.Compile(text, anchors)
		if s.patterns == nil || len(s.patterns) == maxCachedPatterns {
			s.patterns = map[patternKey]*pattern.Pattern{}
		}
		if len(text) <= maxCachedBytes {
			s.patterns[key] = p
		}
	}
	return &pattern.Matcher{Pattern: p, Subject: subject, Spend: t.spendSteps}
}

func (t *thread) spendSteps(steps int) { t.charge(int64(steps)/2 + 1) }

func (t *thread) find(m *pattern.Matcher, from int) (pattern.Span, bool) {
	match, found, err := m.Find(from)
	if err != nil {
		t.raise("%v", err)
	}
	return match, found
}

// capturesOr returns the captures, or the whole match if the pattern has none.
func capturesOr(m *pattern.Matcher, match pattern.Span) []pattern.Span {
	if spans := m.Captures(); len(spans) > 0 {
		return spans
	}
	return []pattern.Span{match}
}

// captured returns a capture's text, or for () its position.
func (t *thread) captured(m *pattern.Matcher, span pattern.Span) lua.LValue {
	switch span.End {
	case pattern.Unfinished:
		t.raise("unfinished capture")
	case pattern.Position:
		return boxInt(span.Start + 1)
	}
	return t.substring(m.Subject, m.Subject[span.Start:span.End])
}

func (t *thread) pushCaptures(m *pattern.Matcher, spans []pattern.Span) int {
	for _, span := range spans {
		t.L.Push(t.captured(m, span))
	}
	return len(spans)
}

// searchArgs reads the subject, the pattern and the offset to start from.
func (t *thread) searchArgs() (subject, text string, from int) {
	subject, text = t.stringArg(1), t.stringArg(2)
	position := fromStart(t.optionalInt(3, 1), subject)
	return subject, text, min(max(position-1, 0), len(subject))
}

// stringFind needs no matcher for plain text, or for a pattern with no special character.
func stringFind(L *lua.LState) int {
	t := threadOf(L)
	subject, text, from := t.searchArgs()
	t.charge(int64(len(text)) / bytesScannedPerInstruction)
	if lua.LVAsBool(L.Get(4)) || !strings.ContainsAny(text, "^$*+?.([%-") {
		at := strings.Index(subject[from:], text)
		if at < 0 {
			t.charge(int64(len(subject)-from) / bytesScannedPerInstruction)
			return t.pushResults(lua.LNil)
		}
		t.charge(int64(at) / bytesScannedPerInstruction)
		return t.pushResults(boxInt(from+at+1), boxInt(from+at+len(text)))
	}
	m := t.matcher(subject, text, true)
	match, found := t.find(m, from)
	if !found {
		return t.pushResults(lua.LNil)
	}
	return t.pushResults(boxInt(match.Start+1), boxInt(match.End)) + t.pushCaptures(m, m.Captures())
}

func stringMatch(L *lua.LState) int {
	t := threadOf(L)
	subject, text, from := t.searchArgs()
	m := t.matcher(subject, text, true)
	match, found := t.find(m, from)
	if !found {
		return t.pushResults(lua.LNil)
	}
	return t.pushCaptures(m, capturesOr(m, match))
}

// after returns where to search next, which is a byte on from an empty match.
func after(match pattern.Span) int { return max(match.End, match.Start+1) }

// stringGmatch returns an iterator, which may later be called on another thread.
func stringGmatch(L *lua.LState) int {
	t := threadOf(L)
	it := &matchIterator{subject: t.stringArg(1), text: t.stringArg(2), isDebuggers: t.state.activeLook() != nil}
	// The memory limit sees the upvalues but not a compiled pattern, so only a
	// short one is kept.
	if len(it.text) <= maxKeptBytes {
		it.kept = t.matcher(it.subject, it.text, false)
	}
	return t.pushResults(L.NewClosure(it.next, L.Get(1), L.Get(2)))
}

// matchIterator is how far a gmatch has come.
type matchIterator struct {
	subject, text string
	from          int
	kept          *pattern.Matcher
	// isDebuggers is set if an expression of the debugger made it, and so may move it on.
	isDebuggers bool
}

func (it *matchIterator) next(L *lua.LState) int {
	if !it.isDebuggers {
		RefuseLook(L, "move an iterator of the game's on")
	}
	t := threadOf(L)
	m := it.kept
	if m == nil {
		m = t.matcher(it.subject, it.text, false)
	}
	m.Spend = t.spendSteps

	match, found := t.find(m, it.from)
	if !found {
		return 0
	}
	it.from = after(match)
	return t.pushCaptures(m, capturesOr(m, match))
}

// stringGsub returns the new string and the number of matches.
func stringGsub(L *lua.LState) int {
	t := threadOf(L)
	subject, text := t.stringArg(1), t.stringArg(2)
	replacement := L.Get(3)
	most := t.optionalInt(4, len(subject)+1)
	if kind := replacement.Type(); !isText(replacement) && kind != lua.LTTable && kind != lua.LTFunction {
		t.badArgument(3, "string/function/table expected")
	}
	m := t.matcher(subject, text, true)
	if m.Pattern.Anchored() {
		most = min(most, 1)
	}

	out := builder{thread: t}
	count := 0
	copied := 0 // how much of the subject is dealt with
	for from := 0; count < most; count++ {
		match, found := t.find(m, from)
		if !found {
			break
		}
		t.charge(2)
		out.write(subject[copied:match.Start])
		t.replace(&out, m, match, replacement)
		from = after(match)
		copied = match.End
	}
	out.write(subject[copied:])
	return t.pushResults(out.result(), boxInt(count))
}

// replace writes what a string, a table or a function puts in place of a match. A result of nil or false keeps the match.
func (t *thread) replace(out *builder, m *pattern.Matcher, match pattern.Span, replacement lua.LValue) {
	if template, ok := asString(replacement); ok {
		t.expand(out, m, match, template)
		return
	}
	var value lua.LValue
	spans := capturesOr(m, match)
	if replacement.Type() == lua.LTTable {
		key := t.captured(m, spans[0])
		value = t.getIndex(replacement, key)
		if value == nil {
			value = t.L.GetTable(replacement, key)
		}
	} else {
		t.charge(callCost)
		t.L.Push(replacement)
		t.callingBack(func() { t.L.Call(t.pushCaptures(m, spans), 1) })
		value = t.L.Get(-1)
		t.L.Pop(1)
	}
	text, ok := asString(value)
	if lua.LVIsFalse(value) {
		text = m.Subject[match.Start:match.End]
	} else if !ok {
		t.raise("invalid replacement value (a %s)", TypeName(value))
	}
	out.write(text)
}

// expand writes a template with %0 to %9 filled in.
func (t *thread) expand(out *builder, m *pattern.Matcher, match pattern.Span, template string) {
	for {
		plain, rest, escaped := strings.Cut(template, "%")
		out.write(plain)
		if !escaped {
			return
		}
		t.charge(1)
		if rest == "" {
			rest = "\x00" // what Lua 5.1 finds after a trailing %
		}
		switch c := rest[0]; {
		case c == '0':
			out.write(m.Subject[match.Start:match.End])
		case c >= '1' && c <= '9':
			spans := capturesOr(m, match)
			if int(c-'1') >= len(spans) {
				t.raise("invalid capture index")
			}
			text, _ := asString(t.captured(m, spans[c-'1']))
			out.write(text)
		default:
			out.write(rest[:1])
		}
		template = rest[1:]
	}
}
