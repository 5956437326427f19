// Package loader takes features from files to a running world, and keeps that world in step with them.
//
// Content passes through four stages:
//
//   - A [Source] is a snapshot of the files of one folder or zip.
//   - A [Declared] is what one run of a feature's file declared, in a Lua state of its own. A [Catalog] has one for each
//     installed feature, which tells what there is and never plays.
//   - An assembly is some declared features with their patches applied, as the def.Features that the runtime links.
//   - A [Session] is a world with its assembly. It declares the active features again, since their scripts belong to
//     that world. A reload or a toggle makes a new assembly, and swaps it in.
package loader
