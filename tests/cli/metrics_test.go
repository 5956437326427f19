package cli_test

import (
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

var (
	metricsURL  = regexp.MustCompile(`metrics are at http://(\S+)/metrics`)
	metricsLine = regexp.MustCompile(`^((\w+?)(?:_bucket|_sum|_count)?(?:\{\w+="[^"]+"\})?) (\S+)$`)
)

// scrape reads the metrics of a server with --metrics-addr, and checks that each follows the TYPE line of its family.
func (h *host) scrape() map[string]float64 {
	h.t.Helper()
	h.logs("/metrics")
	_, body := (&host{process: h.process, address: metricsURL.FindStringSubmatch(h.stderr.String())[1]}).get("/metrics")
	values := map[string]float64{}
	var family string
	for line := range strings.SplitSeq(strings.TrimSuffix(body, "\n"), "\n") {
		if strings.HasPrefix(line, "# TYPE ") {
			family = strings.Fields(line)[2]
		}
		if strings.HasPrefix(line, "# ") {
			continue
		}
		parts := metricsLine.FindStringSubmatch(line)
		if parts == nil || parts[2] != family {
			h.t.Fatalf("the line %q is not one of %s", line, family)
		}
		value, err := strconv.ParseFloat(parts[3], 64)
		h.must(err)
		values[strings.TrimPrefix(parts[1], "lyrebird_")] = value
	}
	return values
}

func TestMetricsCountPlayersAndNeverFall(t *testing.T) {
	t.Parallel()
	const scripts = `script_seconds_total{feature="yard"}`
	h := hostGame(t, yardFiles(), "play", "yard", "--metrics-addr", "0")
	if status, _ := h.get("/metrics"); status != http.StatusNotFound {
		t.Errorf("the game's address answers /metrics with %d", status)
	}
	last := h.scrape()
	// The pawn of each game runs a script.
	awaitScript := func() {
		before := last[scripts]
		h.eventually("more script time", func() bool {
			now := h.scrape()
			for name, value := range last {
				if now[name] < value && (strings.Contains(name, "_total") || strings.HasPrefix(name, "tick_")) {
					t.Fatalf("%s fell from %v to %v", name, value, now[name])
				}
			}
			last = now
			return now[scripts] > before && now["players"] == 1
		})
	}
	designer := h.visit(h.token)
	h.player("Ada")
	awaitScript()
	designer.ask("profile", "reset", true)
	designer.ask("start", "experience", "yard")
	awaitScript()

	isTimed := last["tick_seconds_count"] > 0 && last[`tick_seconds_bucket{le="+Inf"}`] == last["tick_seconds_count"]
	if !isTimed || last["clients"] != 2 || last["received_bytes_total"] == 0 || last["sent_bytes_total"] < last["received_bytes_total"] {
		t.Errorf("the metrics are %v", last)
	}
}

func TestMetricsAnswerWhileTheGameIsStuck(t *testing.T) {
	t.Parallel()
	h := hostGame(t, yardFiles(), "play", "yard", "--metrics-addr", "0", "--budget", "0", "--load-budget", "0", "--tick-budget", "0")
	h.visit(h.token).say(`{"type":"console","line":"while true do end"}`)
	ticks, same := 0.0, 0
	h.eventually("the ticks to stop", func() bool {
		now := h.scrape()["tick_seconds_count"]
		same++
		if now != ticks {
			ticks, same = now, 0
		}
		return same == 10
	})
}
