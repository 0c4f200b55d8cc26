// About half of the numbers are never worth a chord, whatever else is chosen.
#pragma once

#include <vector>

#include "clicks/problem.hpp"
#include "support/meter.hpp"

namespace mssolve::clicks {

// Chords among which some cheapest choice lies.
std::vector<int> useful_chords(const Problem& problem, Meter& meter);

}  // namespace mssolve::clicks
