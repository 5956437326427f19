package server

import (
	"bytes"
	"net/http"
	"time"
)

// assetTime is how long a client may take over one file. It lets the largest through at about 200 kbit/s.
const assetTime = 5 * time.Minute

// getAsset serves a file that the room has told its clients of. No part of the path ever reaches the disk.
func (s *server) getAsset(w http.ResponseWriter, r *http.Request) {
	asset, ok := s.loop.room.Asset(r.URL.Path)
	if !ok {
		http.Error(w, "the game has no such asset now; take its url from the latest snapshot", http.StatusNotFound)
		return
	}
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(assetTime)) // a connection that is gone fails below

	h := w.Header()
	h.Set("Content-Type", asset.Type)
	h.Set("X-Content-Type-Options", "nosniff")
	h.Set("Content-Security-Policy", "default-src 'none'; sandbox")
	h.Set("Cache-Control", "public, max-age=31536000, immutable")
	// The guard has refused the pages of all origins but those of --allow-origin, which need this to read the file.
	h.Set("Access-Control-Allow-Origin", "*")
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(asset.Data))
}
