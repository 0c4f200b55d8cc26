// The guesses that deserve a closer look, chosen with no recount.
#pragma once

#include <vector>

#include "counting/scene.hpp"

namespace mssolve {

// Up to `most` cells that are worth rating, the likeliest first.
std::vector<Cell> shortlist(const Scene& scene, int most, Meter& meter);

}  // namespace mssolve
