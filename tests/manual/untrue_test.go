package manual

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAnUntruePageFails(t *testing.T) {
	for name, c := range map[string]struct{ page, want string }{
		"unknown language": {"Text.\n\n~~~toml\na = 1\n~~~", `page.md:3: nothing tests a block of the kind "toml"`},
		"unknown words":    {"<!-- test: skip -->\n~~~sh\nrunner list\n~~~", `"sh skip"`},
		"stray comment":    {"<!-- test: output -->\nText.", "no block follows"},
		"unknown field":    {"~~~lua\ndefine.effect('a', { duraton = 1 })\n~~~", "duraton"},
		"warning":          {"~~~lua\ndefine.ability('a', { activate = function() wiat(1) end })\n~~~", "wiat"},
		"fault in play": {"<!-- test: within\nreturn { actions = { … } }\n-->\n" +
			"~~~lua\naction.run(function() error('late') end)\n~~~", "late"},
		"failing spec":    {"~~~lua\nit('adds', function() assert.equal(3, 1 + 1) end)\n~~~", "adds"},
		"unknown command": {"~~~sh\nls\n~~~", "only commands known"},
		"failing command": {"~~~sh\nrunner replay none.lyrec\n~~~", "exit status 1, want 0"},
		"unknown flag":    {"<!-- test: usage -->\n~~~sh\nrunner play --fast\n~~~", "exit status 2"},
		"other output":    {"<!-- test: hidden sh\nrunner list\n-->\n<!-- test: output -->\n~~~text\nnothing…\n~~~", "not in its place"},
		"stale diff":      {"<!-- test: hidden text file a\none\n-->\n<!-- test: file a -->\n~~~diff\n-two\n+three\n~~~", "fits 0 places"},
		"unknown method":  {"~~~go\nworld.Leap()\n~~~", "world.Leap undefined"},
		"broken JSON":     {"~~~json\n{\"a\": }\n~~~", "invalid character"},
		"no other test":   {"<!-- test: elsewhere tests/cli -->\n~~~go\n~~~", "no test in tests/cli"},
		"missing file":    {"| a |\n|---|\n| [b](gone.md) |", "gone.md"},
		"missing heading": {"# A `b`, c\n[d](#a-b-c) [e](page.md#f)", "page.md#f: no such heading; there are a-b-c"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			path := filepath.Join(t.TempDir(), "page.md")
			if err := os.WriteFile(path, []byte(c.page+"\n"), 0o644); err != nil {
				t.Fatal(err)
			}
			if err := errors.Join(follow(path, t.TempDir()), checkLinks(path)); err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("got %v, want %q in it", err, c.want)
			}
		})
	}
}
