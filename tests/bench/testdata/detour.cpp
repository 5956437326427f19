// Bakes a level with Recast, and finds paths in it with Detour, for the benchmark's row `path`.
//
// It reads from its input, in metres and with Y up:
//
//   REACH TILES            the ground spans -REACH to REACH, and is cut into TILES by TILES tiles
//   COUNT                  of boxes, then for each: HEIGHT and the X and Z of its four corners
//   COUNT                  of queries, then for each: the X and Z of its start and its goal
//
// Then, for each number that it reads, it answers all the queries so many times, and prints how many paths reached their
// goal in the last round, and their total length.

#include <DetourCommon.h>
#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>
#include <Recast.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <iostream>
#include <vector>

namespace {

// The walker is Lyrebird's usual pawn. Half of its radius is the coarser, and so the faster, of the usual sizes of a voxel.
constexpr float radius = 0.35f, height = 1.8f, stepHeight = 0.45f;
constexpr float voxel = radius / 2, voxelHeight = 0.1f;
constexpr int longestPath = 4096;

void require(bool holds, const char* what) {
  if (!holds) {
    std::cerr << "detour: cannot " << what << "\n";
    std::exit(1);
  }
}

struct Triangles {
  std::vector<float> points;
  std::vector<unsigned char> areas;

  void addQuad(const std::array<float, 12>& corners, unsigned char area) {
    for (int corner : {0, 1, 2, 0, 2, 3}) {
      points.insert(points.end(), corners.begin() + 3 * corner, corners.begin() + 3 * corner + 3);
    }
    areas.insert(areas.end(), 2, area);
  }
};

struct Box {
  float top;
  std::array<float, 12> outline;
};

// Boxes are marked on the ground as areas without a way, which leaves Detour no islands inside them or on top.
void addTile(dtNavMesh* mesh, const Triangles& ground, const std::vector<Box>& boxes, float reach, int side, int x, int z) {
  const int clearance = std::lround(radius / voxel), border = clearance + 3, headroom = std::lround(height / voxelHeight);
  const int climb = stepHeight / voxelHeight;
  const float low[] = {-reach + (x * side - border) * voxel, -1, -reach + (z * side - border) * voxel};
  const float high[] = {low[0] + (side + 2 * border) * voxel, 5, low[2] + (side + 2 * border) * voxel};

  rcContext context(false);
  rcHeightfield* solid = rcAllocHeightfield();
  rcCompactHeightfield* open = rcAllocCompactHeightfield();
  rcContourSet* contours = rcAllocContourSet();
  rcPolyMesh* polygons = rcAllocPolyMesh();
  require(rcCreateHeightfield(&context, *solid, side + 2 * border, side + 2 * border, low, high, voxel, voxelHeight) &&
              rcRasterizeTriangles(&context, ground.points.data(), ground.areas.data(), ground.areas.size(), *solid, climb) &&
              rcBuildCompactHeightfield(&context, headroom, climb, *solid, *open),
          "make voxels");
  for (const Box& box : boxes) {
    rcMarkConvexPolyArea(&context, box.outline.data(), 4, -1, box.top, RC_NULL_AREA, *open);
  }
  // These numbers are the defaults of Recast's own demo.
  require(rcErodeWalkableArea(&context, clearance, *open) && rcBuildDistanceField(&context, *open) &&
              rcBuildRegions(&context, *open, border, 8 * 8, 20 * 20) &&
              rcBuildContours(&context, *open, 1.3f, 12 / voxel, *contours) &&
              rcBuildPolyMesh(&context, *contours, DT_VERTS_PER_POLYGON, *polygons),
          "make polygons");
  std::fill_n(polygons->flags, polygons->npolys, 1);

  dtNavMeshCreateParams tile{};
  tile.verts = polygons->verts;
  tile.vertCount = polygons->nverts;
  tile.polys = polygons->polys;
  tile.polyAreas = polygons->areas;
  tile.polyFlags = polygons->flags;
  tile.polyCount = polygons->npolys;
  tile.nvp = polygons->nvp;
  tile.walkableHeight = height;
  tile.walkableRadius = radius;
  tile.walkableClimb = stepHeight;
  tile.tileX = x;
  tile.tileY = z;
  dtVcopy(tile.bmin, polygons->bmin);
  dtVcopy(tile.bmax, polygons->bmax);
  tile.cs = voxel;
  tile.ch = voxelHeight;
  tile.buildBvTree = true;
  unsigned char* data = nullptr;
  int size = 0;
  require(dtCreateNavMeshData(&tile, &data, &size) && dtStatusSucceed(mesh->addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr)),
          "add a tile");

  rcFreeHeightField(solid);
  rcFreeCompactHeightfield(open);
  rcFreeContourSet(contours);
  rcFreePolyMesh(polygons);
}

dtNavMesh* readLevel() {
  float reach = 0;
  int tiles = 0, count = 0;
  require(bool(std::cin >> reach >> tiles >> count), "read the level");
  std::vector<Box> boxes(count);
  for (Box& box : boxes) {
    std::cin >> box.top;
    for (int corner = 0; corner < 4; corner++) {
      std::cin >> box.outline[3 * corner] >> box.outline[3 * corner + 2];
    }
  }
  Triangles ground;
  ground.addQuad({-reach, 0, -reach, -reach, 0, reach, reach, 0, reach, reach, 0, -reach}, RC_WALKABLE_AREA);

  const int side = std::ceil(2 * reach / voxel / tiles);
  dtNavMeshParams layout{{-reach, -1, -reach}, side * voxel, side * voxel, tiles * tiles, (1 << 20) / int(dtNextPow2(tiles * tiles))};
  dtNavMesh* mesh = dtAllocNavMesh();
  require(dtStatusSucceed(mesh->init(&layout)), "make a mesh");
  for (int x = 0; x < tiles; x++) {
    for (int z = 0; z < tiles; z++) {
      addTile(mesh, ground, boxes, reach, side, x, z);
    }
  }
  return mesh;
}

struct Query {
  float from[3], to[3];
};

// This is all that world:path does: find both ends, search, and list the corners. It returns 0 if the goal is not reached.
double findPath(dtNavMeshQuery* finder, const Query& query) {
  static dtPolyRef polygons[longestPath];
  static float corners[3 * longestPath];
  static const dtQueryFilter filter;
  const float extent[] = {2 * radius, height, 2 * radius};
  dtPolyRef first = 0, last = 0;
  float from[3], to[3];
  finder->findNearestPoly(query.from, extent, &filter, &first, from);
  finder->findNearestPoly(query.to, extent, &filter, &last, to);
  int polygonCount = 0, cornerCount = 0;
  finder->findPath(first, last, from, to, &filter, polygons, &polygonCount, longestPath);
  if (polygonCount == 0 || polygons[polygonCount - 1] != last) {
    return 0;
  }
  finder->findStraightPath(from, to, polygons, polygonCount, corners, nullptr, nullptr, &cornerCount, longestPath);
  double length = 0;
  for (int i = 1; i < cornerCount; i++) {
    length += dtVdist2D(corners + 3 * (i - 1), corners + 3 * i);
  }
  return length;
}

}  // namespace

int main() {
  dtNavMeshQuery* finder = dtAllocNavMeshQuery();
  require(dtStatusSucceed(finder->init(readLevel(), 8192)), "make a query");
  int count = 0;
  std::cin >> count;
  std::vector<Query> queries(count);
  for (Query& query : queries) {
    std::cin >> query.from[0] >> query.from[2] >> query.to[0] >> query.to[2];
  }

  for (int rounds = 0; std::cin >> rounds;) {
    int found = 0;
    double total = 0;
    for (int round = 0; round < rounds; round++) {
      found = 0;
      total = 0;
      for (const Query& query : queries) {
        const double length = findPath(finder, query);
        found += length > 0;
        total += length;
      }
    }
    std::cout << found << " " << total << std::endl;
  }
}
