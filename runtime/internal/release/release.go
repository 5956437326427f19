// Package release holds the version of Lyrebird, for the packages that package runtime imports.
package release

// Version is that of package runtime.
const Version = "0.1.0"
