package sandbox

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/pattern"
)

// The string functions that take patterns.

const (
	maxCachedPatterns = 64
	maxPatternBytes   = 1 << 16
	maxCachedBytes    = 256
	maxKeptBytes      = 32
)

type patternKey struct {
	text    string
	anchors bool
}

// matcher charges the same whether or not the pattern was cached.
func (t *thread) matcher(subject, text string, anchors bool) *pattern.Matcher {
	if len(text) > maxPatternBytes {
		t.raiseLimit(LimitComplexity, "the pattern is longer than the limit of %d bytes; search for plain text with string.find(s, text, 1, true)", maxPatternBytes)
	}
	t.charge(int64(len(text)) + 8)
	s, key := t.state, patternKey{text, anchors}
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

func (t *thread) captured(m *pattern.Matcher, span pattern.Span) lua.LValue {
	switch span.End {
	case pattern.Unfinished:
		t.raise("unfinished capture")
	case pattern.Position:
		return whole(span.Start + 1)
	}
	return t.substring(m.Subject, m.Subject[span.Start:span.End])
}

func (t *thread) giveSpans(m *pattern.Matcher, spans []pattern.Span) int {
	for _, span := range spans {
		t.L.Push(t.captured(m, span))
	}
	return len(spans)
}

// searchArgs reads the subject, the pattern and the offset to start from.
func (t *thread) searchArgs() (subject, text string, from int) {
	subject, text = t.stringArg(1), t.stringArg(2)
	return subject, text, min(max(fromStart(t.optionalInt(3, 1), subject)-1, 0), len(subject))
}

func stringFind(L *lua.LState) int {
	t := threadOf(L)
	subject, text, from := t.searchArgs()
	t.charge(int64(len(text)) / bytesScannedPerInstruction)
	if lua.LVAsBool(L.Get(4)) || !strings.ContainsAny(text, "^$*+?.([%-") {
		at := strings.Index(subject[from:], text)
		if at < 0 {
			t.charge(int64(len(subject)-from) / bytesScannedPerInstruction)
			return t.give(lua.LNil)
		}
		t.charge(int64(at) / bytesScannedPerInstruction)
		return t.give(whole(from+at+1), whole(from+at+len(text)))
	}
	m := t.matcher(subject, text, true)
	match, found := t.find(m, from)
	if !found {
		return t.give(lua.LNil)
	}
	return t.give(whole(match.Start+1), whole(match.End)) + t.giveSpans(m, m.Captures())
}

func stringMatch(L *lua.LState) int {
	t := threadOf(L)
	subject, text, from := t.searchArgs()
	m := t.matcher(subject, text, true)
	match, found := t.find(m, from)
	if !found {
		return t.give(lua.LNil)
	}
	return t.giveSpans(m, capturesOr(m, match))
}

// after returns where to search next, which is a byte on from an empty match.
func after(match pattern.Span) int { return max(match.End, match.Start+1) }

func stringGmatch(L *lua.LState) int {
	t := threadOf(L)
	subject, text, from := t.stringArg(1), t.stringArg(2), 0
	// The memory limit sees the upvalues but not a compiled pattern, so only a
	// short one is kept.
	var kept *pattern.Matcher
	if len(text) <= maxKeptBytes {
		kept = t.matcher(subject, text, false)
	}
	return t.give(L.NewClosure(func(L *lua.LState) int {
		t, m := threadOf(L), kept
		if m == nil {
			m = t.matcher(subject, text, false)
		}
		m.Spend = t.spendSteps
		match, found := t.find(m, from)
		if !found {
			return 0
		}
		from = after(match)
		return t.giveSpans(m, capturesOr(m, match))
	}, L.Get(1), L.Get(2)))
}

func stringGsub(L *lua.LState) int {
	t := threadOf(L)
	subject, text, replacement := t.stringArg(1), t.stringArg(2), L.Get(3)
	most := t.optionalInt(4, len(subject)+1)
	if kind := replacement.Type(); !isText(replacement) && kind != lua.LTTable && kind != lua.LTFunction {
		t.badArgument(3, "string/function/table expected")
	}
	m, out := t.matcher(subject, text, true), builder{thread: t}
	if m.Pattern.Anchored() {
		most = min(most, 1)
	}
	count, copied := 0, 0
	for from := 0; count < most; count++ {
		match, found := t.find(m, from)
		if !found {
			break
		}
		t.charge(2)
		out.write(subject[copied:match.Start])
		t.replace(&out, m, match, replacement)
		from, copied = after(match), match.End
	}
	out.write(subject[copied:])
	return t.give(out.result(), whole(count))
}

func (t *thread) replace(out *builder, m *pattern.Matcher, match pattern.Span, replacement lua.LValue) {
	if template, ok := asString(replacement); ok {
		t.expand(out, m, match, template)
		return
	}
	var value lua.LValue
	if spans := capturesOr(m, match); replacement.Type() == lua.LTTable {
		key := t.captured(m, spans[0])
		value = t.getIndex(replacement, key)
		if value == nil {
			value = t.L.GetTable(replacement, key)
		}
	} else {
		t.charge(callCost)
		t.L.Push(replacement)
		t.callingBack(func() { t.L.Call(t.giveSpans(m, spans), 1) })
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
		if out.write(plain); !escaped {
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
