// A board that is too wide for one sweep is cut into bands, which give bounds on both sides.
#pragma once

#include "clicks/problem.hpp"
#include "support/meter.hpp"

namespace mssolve::clicks {

struct Bounds {
  Choice choice;  // the cheapest that was found
  int lower = 0;  // no choice costs less
};

// Sweeps ever wider bands, up to the whole board, until the bounds meet or `work` is spent.
// `bounds` must hold to begin with, and holds at every moment, so the meter may stop this at any.
void narrow(const Problem& problem, Work work, Meter& meter, Bounds& bounds);

}  // namespace mssolve::clicks
