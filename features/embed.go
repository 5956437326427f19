// Package features holds the features and experiences that ship inside the binary.
package features

import "embed"

// FS has a folder for each feature.
//
//go:embed */*.lua */*.csv */*.wav */README.md
var FS embed.FS
