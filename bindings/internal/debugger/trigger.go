package debugger

import (
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/value"
)

// Trigger is what an editor may add to any breakpoint. Each part may be empty.
type Trigger struct {
	// Condition is an expression.
	Condition string
	// HitCondition chooses among the times that the condition holds, as in "3", ">= 3" or "% 3".
	HitCondition string
	// LogMessage is printed in place of stopping, with the value of each {expression} in it.
	LogMessage string
}

// trigger is a Trigger that has been checked. Only the game's goroutine counts.
type trigger struct {
	condition string
	// hasWarned is set once the editor knows that the condition names something that is not there.
	hasWarned bool
	hits      hitCount
	// message has text and expressions in turn, and starts with text.
	message []string
}

func (given Trigger) compile() (t trigger, err error) {
	t.condition = strings.TrimSpace(given.Condition)
	if t.condition != "" {
		if err := checkExpression(t.condition); err != nil {
			return t, fmt.Errorf("the condition is no expression: %w", err)
		}
	}
	t.message, err = splitMessage(given.LogMessage)
	if err != nil {
		return t, err
	}
	t.hits.wants, err = parseHitCondition(given.HitCondition)
	return t, err
}

// splitMessage returns nil for an empty message. An expression ends at the first brace that completes it, so it may have
// tables and strings with braces of their own.
func splitMessage(message string) (parts []string, err error) {
	for message != "" {
		text, rest, hasBrace := strings.Cut(message, "{")
		parts = append(parts, text)
		if !hasBrace {
			break
		}
		end := endOfExpression(rest)
		if end < 0 {
			return nil, fmt.Errorf("the log message has no whole expression in %q; write it as in: health is {e:get(\"Health\")}", "{"+rest)
		}
		parts = append(parts, rest[:end])
		message = rest[end+1:]
	}
	return parts, nil
}

func endOfExpression(text string) int {
	for i, c := range text {
		if c == '}' && checkExpression(text[:i]) == nil {
			return i
		}
	}
	return -1
}

// passes reports whether a breakpoint stops at a point that it has been reached at. A condition that fails stops it too, with
// the problem, since the editor would otherwise wait in vain. A search that goes back passes over a log message.
func (t *Track) passes(p *point, g *trigger, extra []sandbox.Variable, isForward bool) (stops bool, problem string) {
	if g.condition == "" && g.message == nil {
		return g.hits.chooses(t, isForward), ""
	}
	t.offTheClock(func() {
		frame := t.newStop(p).runningFrames()[0]
		holds, err := frame.holds(g.condition, extra)
		if err != nil {
			stops = true
			problem = fmt.Sprintf("the condition %s failed: %v", g.condition, err)
			return
		}
		if len(frame.missing) > 0 && !g.hasWarned {
			g.hasWarned = true
			t.debugger.editor.Print(frame.describeMissing(g.condition), frame.Place)
		}

		isHit := holds && g.hits.chooses(t, isForward)
		stops = isHit && g.message == nil
		if isHit && g.message != nil && isForward {
			t.debugger.editor.Print(frame.fill(g.message), frame.Place)
		}
	})
	return stops, problem
}

// describeMissing warns of a name in a condition that is probably misspelt.
func (f *Frame) describeMissing(condition string) string {
	_, variables := f.visible()
	var names []string
	for _, v := range variables {
		names = append(names, v.Name)
	}
	name := f.missing[0]
	return fmt.Sprintf("in the condition %s, %s is no variable, and so is nil%s", condition, name, value.DidYouMean(name, names))
}

// holds evaluates a condition, which may be empty.
func (f *Frame) holds(condition string, extra []sandbox.Variable) (bool, error) {
	if condition == "" {
		return true, nil
	}
	results, _, err := f.run("return "+condition, extra)
	return len(results) > 0 && lua.LVAsBool(results[0]), err
}

// fill makes the text of a log message. An expression that fails leaves its error there.
func (f *Frame) fill(message []string) string {
	var text strings.Builder
	for i, part := range message {
		if i%2 == 0 {
			text.WriteString(part)
			continue
		}
		results, _, err := f.run("return "+part, nil)
		if err != nil {
			fmt.Fprintf(&text, "<%v>", err)
			continue
		}
		result := append(results, lua.LNil)[0]
		if s, isString := result.(lua.LString); isString {
			text.WriteString(string(s))
		} else {
			text.WriteString(f.script.Preview(result, consoleWidth))
		}
	}
	return text.String()
}
