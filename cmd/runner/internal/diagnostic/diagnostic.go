// Package diagnostic shows faults, to people and to programs.
package diagnostic

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/lyrebird/lyrebird/cmd/runner/internal/jsonl"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/term"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// Write shows a fault: its place and message, its source line, its hint and its trace.
func Write(out *term.Output, f *def.Fault) {
	if f.File != "" {
		out.Printf("%s ", out.Paint(term.Bold, term.Line(f.String())+":"))
	}
	style := term.Red
	if f.Warning {
		style = term.Yellow
	}
	out.Printf("%s ", out.Paint(style, severity(f)+":"))
	if subject := f.Subject(); subject != "" {
		out.Printf("%s: ", term.Line(subject))
	}
	out.Printf("%s\n", term.Lines(f.Message, "  "))
	writeSource(out, f, style)
	if f.Hint != "" {
		out.Printf("  %s %s\n", out.Paint(term.Cyan, "hint:"), term.Lines(f.Hint, "        "))
	}
	if len(f.Trace) == 1 && strings.HasPrefix(f.Trace[0]+" ", f.String()+" ") {
		return // it would only repeat the place
	}
	for _, call := range f.Trace {
		out.Printf("  %s\n", out.Paint(term.Dim, "from "+term.Line(call)))
	}
}

// Text returns what [Write] writes, without colour.
func Text(f *def.Fault) string {
	var b strings.Builder
	out := term.New(&b)
	Write(out, f)
	out.Flush()
	return b.String()
}

// Fields returns a fault for JSON. Parts that it lacks are empty rather than absent.
func Fields(f *def.Fault) jsonl.Object {
	return jsonl.Object{
		"severity", severity(f),
		"file", f.File,
		"line", f.Line,
		"feature", f.Feature,
		"in", f.Subject(),
		"field", f.Path,
		"message", f.Message,
		"hint", f.Hint,
		"source_line", f.Source,
		"trace", append([]string{}, f.Trace...),
	}
}

func severity(f *def.Fault) string {
	if f.Warning {
		return "warning"
	}
	return "error"
}

// writeSource shows a fault's line with its word underlined. Of a very long line it shows the part around that word.
func writeSource(out *term.Output, f *def.Fault, style term.Style) {
	source := term.Line(strings.ReplaceAll(strings.TrimSpace(f.Source), "\t", " "))
	if source == "" {
		return
	}
	word := term.Line(f.Word)
	before, after, found := cutAtWord(source, word)

	const context = 100 // characters
	if runes := []rune(before); found && len(runes) > context {
		before = "…" + string(runes[len(runes)-context:])
	}
	if runes := []rune(after); len(runes) > 2*context {
		after = string(runes[:2*context]) + "…"
	}
	number := strconv.Itoa(f.Line)
	out.Printf("  %s %s%s\n", out.Paint(term.Dim, number+" |"), before, after)
	if found {
		margin := out.Paint(term.Dim, strings.Repeat(" ", len(number))+" |")
		indent := strings.Repeat(" ", utf8.RuneCountInString(before))
		underline := strings.Repeat("^", min(utf8.RuneCountInString(word), 2*context))
		out.Printf("  %s %s%s\n", margin, indent, out.Paint(style, underline))
	}
}

// cutAtWord splits a line where a word first stands whole. If it never does, all the line comes after.
func cutAtWord(line, word string) (before, after string, found bool) {
	if word == "" {
		return "", line, false
	}
	from := 0
	for {
		i := strings.Index(line[from:], word)
		if i < 0 {
			return "", line, false
		}
		start := from + i
		previous, _ := utf8.DecodeLastRuneInString(line[:start])
		next, _ := utf8.DecodeRuneInString(line[start+len(word):])
		if !inName(previous) && !inName(next) {
			return line[:start], line[start:], true
		}
		from = start + 1
	}
}

func inName(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }
