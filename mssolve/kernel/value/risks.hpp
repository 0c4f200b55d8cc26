// 50/50s that are likely to form, which are a risk that the player already owes.
#pragma once

#include "counting/scene.hpp"

namespace mssolve {

// Roughly, the chance that `first` is a mine in a 50/50 with its neighbour at `first + along`.
struct PairRisk {
  double chance = 0;
  int open_frame = 0;  // how many of the cells that would conceal it are still unknown
};
PairRisk pair_risk(const Scene& scene, Cell first, int along);

// The same for one diagonal of the 2x2 square that starts at `corner`.
double square_risk(const Scene& scene, Cell corner);

// Of all the pairs and squares that hold a cell. Opening it takes that much of a risk that was due.
struct Debt {
  double pairs = 0;
  double squares = 0;
};
Debt debt_of(const Scene& scene, Cell cell);

}  // namespace mssolve
