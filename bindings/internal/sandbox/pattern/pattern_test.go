package pattern

import (
	"regexp"
	"strings"
	"testing"
)

type tooLong struct{}

// search gives up on a match that takes more than a million steps.
func search(text, subject string) (m *Matcher, match Span, found, finished bool) {
	defer func() {
		if r := recover(); r != nil && r != (tooLong{}) {
			panic(r)
		}
	}()
	left := 1_000_000
	m = &Matcher{Pattern: Compile(text, true), Subject: subject, Spend: func(steps int) {
		left -= steps
		if left < 0 {
			panic(tooLong{})
		}
	}}
	match, found, err := m.Find(0)
	return m, match, found && err == nil, true
}

func TestBacktrackingIsCounted(t *testing.T) {
	if _, _, _, finished := search(strings.Repeat("a*", 20)+"b", strings.Repeat("a", 60)); finished {
		t.Error("an exponential match ended within its steps")
	}
}

func TestLongInputsDoNotRecurse(t *testing.T) {
	subject := strings.Repeat("a", 100_000)
	for _, text := range []string{"^.-$", strings.Repeat("a?", len(subject))} {
		if _, match, found, _ := search(text, subject); !found || match != (Span{0, len(subject)}) {
			t.Errorf("%.8s matched %v", text, match)
		}
	}
}

// The patterns in this subset mean the same as regular expressions.
var (
	subset   = regexp.MustCompile(`^\^?(?:[()]|(?:[a-z.]|%[ad]|\[\^?[a-z]+\])[*+?-]?)*\$?$`)
	asRegexp = strings.NewReplacer("%a", "[[:alpha:]]", "%d", `\d`, "-", "*?")
)

// FuzzMatch checks that spans stay inside the subject, and that patterns in
// the subset match what Go's regular expressions do.
func FuzzMatch(f *testing.F) {
	for _, text := range []string{"(a*)(.-)b$", "^[^a]+%d?", "%b()%f[%w]", "(()a)%1", "[%]-a]", "((a+)[bc]-)%a", "(", "%"} {
		f.Add(text, "xaab(c)d1 aab")
	}
	f.Fuzz(func(t *testing.T, text, subject string) {
		m, match, found, finished := search(text, subject)
		if !finished {
			return
		}
		spans := append([]Span{match}, m.Captures()...)
		for _, span := range spans {
			if found && (span.Start < match.Start || span.End > len(subject) || span.End >= 0 && span.End < span.Start) {
				t.Fatalf("span %v in match %v", span, match)
			}
		}
		model, err := regexp.Compile("(?s)" + asRegexp.Replace(text))
		isASCII := !strings.ContainsFunc(subject, func(r rune) bool { return r > 127 })
		if err != nil || m.Pattern.fault != nil || !subset.MatchString(text) || !isASCII {
			return
		}
		want := model.FindStringSubmatchIndex(subject)
		if found != (want != nil) {
			t.Fatalf("found %v, but the regular expression gives %v", found, want)
		}
		for i := range len(want) / 2 {
			if span := spans[i]; span.Start != want[2*i] || span.End >= 0 && span.End != want[2*i+1] {
				t.Fatalf("spans %v, but the regular expression gives %v", spans, want)
			}
		}
	})
}
