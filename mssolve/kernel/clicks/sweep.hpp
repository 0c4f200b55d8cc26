// The cheapest choice of chords, exactly, by dynamic programming across the board.
#pragma once

#include "clicks/problem.hpp"
#include "support/meter.hpp"

namespace mssolve::clicks {

// Throws TooHard if the board is too wide.
Choice cheapest(const Problem& problem, Meter& meter);

}  // namespace mssolve::clicks
