// The two simple strategies.
#pragma once

#include "counting/scene.hpp"

namespace mssolve {

// The `heuristic` guess: a cell looks as risky as the worst clue beside it says.
Cell locally_safest(const Board& board);

// The least likely mine. A tie goes to the cell whose number has the most entropy, as far as
// `allowance` lets the tied cells be compared.
Cell safest(const Scene& scene, Scene& spare, Work allowance, Meter& meter);

}  // namespace mssolve
