package def

// Manifest is what must be known of a feature to decide whether, and in what order, it is active.
type Manifest struct {
	ID string
	// Version is a semantic version. Empty means [DefaultVersion].
	Version     string
	Description string
	// Author, License and Homepage are for people to read.
	Author, License, Homepage string
	// Runtime is the range of Lyrebird's versions that the feature works with, such as ">=0.1". Empty allows any.
	Runtime string
	// Depends must be active, and come first.
	Depends []Dependency
	// Optional come first if they are active.
	Optional []Dependency
	// Conflicts must not be active.
	Conflicts []Dependency
	// Extends lists the experiences that this feature joins whenever it is installed.
	Extends []string
}

// Dependency names a feature and a range of its versions, such as "^1.0". An empty range allows any.
type Dependency struct{ Feature, Versions string }
