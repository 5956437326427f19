// Package navmesh finds walks through a [space.Level], for the movement of [space.Level.Move].
//
// It works out where a walker's centre can be, exactly but for a small margin, and only where a query looks:
//
//	tree.go     cuts the plane into square tiles, which are smaller where there are more boxes
//	cut.go      cuts the ground of a tile, at each height, into convex cells
//	portal.go   joins the cells that a walker can step between
//	drop.go     finds where it can walk off a ledge
//	search.go   runs A* over the portals, and measures each candidate as a taut string (funnel.go)
//	flood.go    proves early that a goal is shut in
//
// All of that is a cache. A tile is a function of the boxes near it alone, so no answer, and no answer's cost, depends
// on what was asked or changed before.
//
// Results are the same on every CPU: each product is wrapped in a float64 conversion so that it cannot fuse with a sum.
package navmesh
