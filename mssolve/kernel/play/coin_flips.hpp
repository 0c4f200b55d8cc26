// 50/50s that no later number can settle.
#pragma once

#include <vector>

#include "counting/scene.hpp"

namespace mssolve {

// The cells that are either safe or part of such a 50/50. Waiting cannot make that bet better,
// and taking it now may show something. With a mine chance of one half, the 50/50 is certain.
std::vector<Cell> coin_flip_cells(const Scene& scene, Board& spare, Meter& meter);

}  // namespace mssolve
