// Weighs a large circuit in time linear in its size.
//
// Give every mine the weight z, chosen so that the expected total is the real one. The layouts
// with exactly that total are then picked out by a Fourier sum over z on a circle, and only a few
// dozen angles matter however large the board is.
#pragma once

#include "board/frontier.hpp"
#include "counting/circuit.hpp"
#include "counting/odds.hpp"
#include "support/meter.hpp"

namespace mssolve {

// Returns false if the totals are too uneven for an accurate and certain answer.
bool weigh_on_circle(const Circuit& circuit, const Frontier& frontier, Total total, Meter& meter,
                     Tally& tally);

}  // namespace mssolve
