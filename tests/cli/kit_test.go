//go:build unix

package cli_test

import (
	"archive/zip"
	"os"
	"strings"
	"testing"
	"time"
)

// zipOfEdition returns a packed feature that keeps saying which edition it is.
func zipOfEdition(edition string) string {
	var packed strings.Builder
	w := zip.NewWriter(&packed)
	must(must(w.Create("feature.lua")).Write([]byte(`define.experience("lab", {})
return { actions = { action.run(function() while true do log.info("edition ` + edition + `") wait(0.05) end end) } }`)))
	_ = w.Close()
	return packed.String()
}

func TestAZipReloadsWhenItIsReplaced(t *testing.T) {
	const first, second = oddName + "/probe-1.0.0.zip", oddName + "/probe-1.1.0.zip"
	files := map[string]string{first: zipOfEdition("one")}
	p := launch(t, files, "run", "lab", "--features", oddName, "--watch", "--json", "--record", "game.lyrec")
	p.expect("edition one")
	p.write(first, zipOfEdition("two"))
	p.expect("edition two")
	p.write(first, zipOfEdition("three")[:100])
	p.expect(`"fault"`, "cut short")
	p.expect("edition two")
	p.write(second, zipOfEdition("four"))
	p.must(os.Remove(p.path(first)))
	p.expect("edition four")
	p.stop(os.Interrupt)

	replay := launch(t, nil, "replay", p.path("game.lyrec"), "--json")
	replay.expect("edition four")
	if summary := replay.end(); !strings.Contains(summary, `"matches":true`) {
		t.Errorf("the replay ends with %s", summary)
	}
}

func TestPlayKeepsTheTypesFresh(t *testing.T) {
	p := launch(t, map[string]string{"types/project.lua": ""}, "play", "--addr", "127.0.0.1:0")
	p.expect("http://")
	p.write("features/late/feature.lua", `define.tags({ "State.Late" }) return {}`)
	for deadline := time.Now().Add(patience); !strings.Contains(string(must(os.ReadFile(p.path("types/project.lua")))), `"State.Late"`); {
		time.Sleep(10 * time.Millisecond)
		if time.Now().After(deadline) {
			t.Fatal("the types never had the new tag")
		}
	}
	p.stop(os.Interrupt)
}
