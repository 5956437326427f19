package cli_test

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/lyrebird/lyrebird/tests/testenv"
)

func TestPerlReadsTAPWithAwkwardNames(t *testing.T) {
	testenv.Need(t, exec.Command("perl", "-MTAP::Parser", "-e", "1").Run() == nil, "Perl's TAP::Parser")
	dependOnSources(t)
	dir := writeFiles(t, map[string]string{"tests/a_spec.lua": `
		it("raids #slow end", function() end)
		it("runs #skip", function() end)
		it("fails \\#todo", function() error("no\n...\nok 9") end)
		it("waits #slow \\")
		it("two\nok 7 lines", function() end)`})
	run := exec.Command(runner, "test", "--tap")
	run.Dir = dir
	document, _ := run.Output() // a test fails on purpose

	parse := exec.Command("perl", "-MTAP::Parser", "-e", `
		my $parser = TAP::Parser->new({ tap => join "", <STDIN> });
		while (my $line = $parser->next) {
			print join("|", $line->ok, $line->description, $line->directive), "\n" if $line->is_test;
			print "=", $line->data->{name}, "\n" if $line->is_yaml;
		}
		print $parser->parse_errors;`)
	parse.Stdin = strings.NewReader(string(document))
	got, err := parse.CombinedOutput()
	const want = `ok|- raids ＃slow end|
=raids #slow end
ok|- runs ＃skip|
=runs #skip
not ok|- fails \＃todo|
=fails \#todo
ok|- waits ＃slow \|SKIP
=waits #slow \
ok|- two\nok 7 lines|
=two
ok 7 lines
`
	if err != nil || string(got) != want {
		t.Errorf("Perl (%v) reads\n%s\nfrom\n%s", err, got, document)
	}
}
