// Which numbers of mines a circuit can reach, in brief: enough to prove cells on a large board.
#pragma once

#include "board/frontier.hpp"
#include "counting/circuit.hpp"
#include "counting/odds.hpp"

namespace mssolve {

// Sets `can_be_mine` and `can_be_safe` in a tally whose chances are right to far better than
// `noise`. Returns false if some cell might or might not be decided by a gap in the totals.
bool settle_certainty(const Circuit& circuit, const Frontier& frontier, Total total, double noise,
                      Tally& tally);

}  // namespace mssolve
