// Perfect play, of a whole endgame or of a sealed pocket, where the layouts are few enough to list.
#pragma once

#include <optional>
#include <vector>

#include "play/guess.hpp"

namespace mssolve {

// Each of these gives the best click first. It is followed by the `asked` cell if there is one, or
// else by the runners-up, as far as the work allows. Empty if not even the best was found.

std::vector<Guess> solve_endgame(const Scene& scene, const Effort& effort, Meter& meter,
                                 std::optional<Cell> asked = {});

// The first pocket that can be solved, or the one that holds `asked`. Its chances to win are the
// pocket's, not the game's.
std::vector<Guess> solve_pocket(const Scene& scene, Effort effort, Meter& meter,
                                std::optional<Cell> asked = {});

}  // namespace mssolve
