// Estimates for a frontier that is too tangled to count.
//
// Belief propagation gives each clue's pull on each of its cells. Then small windows are counted
// exactly, with those pulls standing in for the clues outside.
#pragma once

#include <vector>

#include "board/board.hpp"
#include "support/meter.hpp"

namespace mssolve {

struct Estimate {
  std::vector<double> mine;  // by cell; never 0 or 1
  double sea = -1;           // negative if there is no sea
};

// A wider `margin` round each window is slower and better; 0 is belief propagation alone.
Estimate estimate(const Board& board, int margin, Meter& meter);

}  // namespace mssolve
