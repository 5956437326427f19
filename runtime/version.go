package runtime

import "github.com/lyrebird/lyrebird/runtime/internal/release"

// Version names this release. Two releases may play the same game differently.
const Version = release.Version
