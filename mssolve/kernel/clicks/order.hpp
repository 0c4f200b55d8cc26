// The order in which a sweep decides the chords. Its time doubles with every few mines, lone
// numbers and openings that lie between past and future, so the order is chosen to keep them few.
#pragma once

#include <vector>

#include "clicks/problem.hpp"
#include "support/meter.hpp"

namespace mssolve::clicks {

std::vector<int> sweep_order(const Problem& problem, Meter& meter);

}  // namespace mssolve::clicks
