// Perfect play of an endgame, where the layouts are few enough to list.
#pragma once

#include <optional>
#include <vector>

#include "play/guess.hpp"

namespace mssolve {

// The best click, followed by the `asked` cell if there is one, or else by the runners-up, as far
// as the work allows. Empty if not even the best was found.
std::vector<Guess> solve_endgame(const Scene& scene, const Effort& effort, Meter& meter,
                                 std::optional<Cell> asked = {});

}  // namespace mssolve
