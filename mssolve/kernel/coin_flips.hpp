// 50/50s that no later number can settle.
#pragma once

#include <vector>

#include "scene.hpp"

namespace mssolve {

// The cells that are either safe or part of such a 50/50. Waiting cannot make that bet better,
// and taking it now may show something. With a mine chance of one half, the 50/50 is certain.
std::vector<Cell> coin_flip_cells(const Scene& scene, Board& spare, Meter& meter);

// Roughly, the chance that `first` is a mine in a 50/50 with its neighbour at `first + along`.
struct PairRisk {
  double chance = 0;
  int open_frame = 0;  // how many of the cells that would conceal it are still unknown
};
PairRisk pair_risk(const Scene& scene, Cell first, int along);

// The same for one diagonal of the 2x2 square that starts at `corner`.
double square_risk(const Scene& scene, Cell corner);

}  // namespace mssolve
