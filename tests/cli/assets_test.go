package cli_test

import (
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"testing"
)

const (
	poster     = "asset:gallery/art/poster.png"
	posterFile = "features/gallery/art/poster.png"
)

// png returns what begins as a PNG file does.
func png(text string) string { return "\x89PNG\r\n\x1a\n" + text }

func galleryFiles() map[string]string {
	return map[string]string{
		"features/gallery/feature.lua": `
define.pawn("easel", { look = { texture = data.asset("art/poster.png") } })
define.experience("gallery", { pawn = "easel" })
local state = define.state({ starts = 0 })
return { actions = { action.run(function() state.starts = state.starts + 1 wait(1000) end) },
  exports = { starts = function() return state.starts end } }`,
		posterFile:                    png("the first poster"),
		"features/gallery/sketch.png": png("never named"),
		"features/annex/feature.lua":  `data.asset("horn.ogg") return {}`,
		"features/annex/horn.ogg":     "OggS horn",
	}
}

func urlOf(content, extension string) string {
	return fmt.Sprintf("/assets/%x%s", sha256.Sum256([]byte(content)), extension)
}

// asset returns what the last snapshot says of one, or nil.
func (v *visitor) asset(name string) object {
	assets, _ := v.last["snapshot"]["assets"].(object)
	found, _ := assets[name].(object)
	return found
}

// fetch gets a path as a browser would, under a host's name unless that is empty.
func (h *host) fetch(path, hostName string) (status int, header http.Header, body string) {
	h.t.Helper()
	request, err := http.NewRequestWithContext(h.t.Context(), http.MethodGet, "http://"+h.address+path, nil)
	h.must(err)
	request.Host = hostName
	response, err := http.DefaultClient.Do(request)
	h.must(err)
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	h.must(err)
	return response.StatusCode, response.Header, string(data)
}

func (h *host) expectStatus(path string, want int) {
	h.t.Helper()
	if status, _, _ := h.fetch(path, ""); status != want {
		h.t.Errorf("%s has the status %d, want %d", path, status, want)
	}
}

// savePoster saves the picture, and waits until the visitor has its address.
func (v *visitor) savePoster(content string) {
	v.t.Helper()
	v.write(posterFile, content)
	v.await("the new poster", func() bool { return v.asset(poster)["url"] == urlOf(content, ".png") })
}

func TestOnlyTheNamedAssetsOfActiveFeaturesAreServed(t *testing.T) {
	files := galleryFiles()
	h := hostGame(t, files, "serve", "gallery")
	v := h.visit("")
	url := urlOf(files[posterFile], ".png")
	want := object{poster: object{"url": url, "type": "image/png", "bytes": len(files[posterFile])}}
	if got := v.last["snapshot"]["assets"]; fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("the assets are %v, want %v", got, want)
	}

	status, header, body := h.fetch(url, "")
	isFixed := header.Get("Content-Type") == "image/png" && header.Get("X-Content-Type-Options") == "nosniff"
	if status != http.StatusOK || body != files[posterFile] || !isFixed || !strings.Contains(header.Get("Cache-Control"), "immutable") {
		t.Errorf("got %d %v %q", status, header, body)
	}
	if status, _, _ := h.fetch(url, "other.example"); status != http.StatusForbidden {
		t.Errorf("under a foreign name, the status is %d", status)
	}
	for _, path := range []string{
		urlOf(png("never named"), ".png"), urlOf("OggS horn", ".ogg"), urlOf(files[posterFile], ".html"),
		"/assets/", "/assets/gallery/art/poster.png", "/assets/gallery/feature.lua",
	} {
		h.expectStatus(path, http.StatusNotFound)
	}
}

func TestASavedAssetChangesForClientsAndNotForTheGame(t *testing.T) {
	h := hostGame(t, galleryFiles(), "play", "gallery")
	v := h.designer("Ada")
	v.ask("step", "ticks", 70)
	first := v.asset(poster)["url"].(string)

	v.savePoster(png("the second poster"))
	h.expectStatus(first, http.StatusNotFound)
	v.ask("step", "ticks", 70)
	if starts := v.eval(`world:feature("gallery").starts()`); starts != "1" {
		t.Errorf("the task has started %s times", starts)
	}

	horn := urlOf("OggS horn", ".ogg")
	v.ask("toggle", "feature", "annex", "on", true)
	h.expectStatus(horn, http.StatusOK)
	v.ask("toggle", "feature", "annex", "on", false)
	h.expectStatus(horn, http.StatusNotFound)

	// The running version keeps a file that has gone, and a replay must refuse that reload too.
	h.must(os.Remove(h.path(posterFile)))
	v.await("the fault", func() bool { return strings.Contains(fmt.Sprint(v.last["faults"]), "there is no file") })
	h.expectStatus(v.asset(poster)["url"].(string), http.StatusOK)
	v.ask("step", "ticks", 70)
	v.savePoster(png("the third poster"))
	v.ask("step", "ticks", 70)

	for _, tick := range []int{10, 280} {
		arrival := v.ask("seek", "tick", tick).(object)
		if arrival["mismatch"] != nil || v.asset(poster)["url"] != urlOf(png("the third poster"), ".png") {
			t.Errorf("at tick %d, the seek gives %v, with the poster %v", tick, arrival, v.asset(poster))
		}
	}
	v.savePoster(png("the poster of the replay"))
	v.ask("play_on")
	v.ask("pause", "paused", true)
	if starts := v.eval(`world:feature("gallery").starts()`); starts != "1" {
		t.Errorf("after playing on, the task has started %s times", starts)
	}

	h.write("game.lyrec", string(h.download("/recording")))
	for _, args := range [][]string{{"replay", "game.lyrec"}, {"replay", "game.lyrec", "--to-spec", "game_spec.lua"}, {"test", "game_spec.lua"}} {
		command := exec.Command(runner, args...)
		command.Dir = h.dir
		if out, err := command.CombinedOutput(); err != nil {
			t.Errorf("%v: %v\n%s", args, err, out)
		}
	}
}

func TestTheLobbyHasItsIconsBeforeAnyGame(t *testing.T) {
	files := galleryFiles()
	files["features/annex/feature.lua"] = `data.asset("horn.ogg") define.experience("annex", { icon = data.asset("door.png") }) return {}`
	files["features/annex/door.png"] = png("door")
	h := hostGame(t, files, "play")
	assets := h.visit("").last["lobby"]["assets"].(object)
	if len(assets) != 1 {
		t.Fatalf("the lobby has the assets %v", assets)
	}
	h.expectStatus(assets["asset:annex/door.png"].(object)["url"].(string), http.StatusOK)
	h.expectStatus(urlOf("OggS horn", ".ogg"), http.StatusNotFound)
}
