// How a cell's number might combine with the clues near it, with no recount.
#pragma once

#include "value/surroundings.hpp"

namespace mssolve {

struct Prospects {
  int overlaps = 0;       // clues that share some of their cells with it, but not all
  double by_lowest = 0;   // the best chance that a low number and one clue prove a cell safe
  double by_highest = 0;  // the same for a high number
  double summed = 0;      // of both, over all the clues
  int exposed = 0;        // cells that are mines if this one is safe
  int cleared = 0;        // cells that are then safe in turn
};

Prospects prospects_of(const Scene& scene, Cell cell, const Surroundings& around);

}  // namespace mssolve
