// The `strong` strategy: the click most likely to win the game.
#pragma once

#include "play/lookahead.hpp"

namespace mssolve {

struct Effort {
  Breadth breadth;
  Work lookahead_work = 0;
  int endgame_layouts = 0;  // the most for which perfect play is tried
  Work endgame_work = 0;
  bool coin_flips = true;
  int runners_up = 0;  // further clicks to solve in an endgame, for a table
};

enum class Basis : std::uint8_t { Endgame, Pocket, CoinFlip, Lookahead, Safety };

struct Choice {
  Basis basis = Basis::Safety;
  std::vector<Guess> guesses;  // best first
  bool forced = false;         // the best is a 50/50 that nothing can settle
};

// Empty if there are too many layouts, or the search runs out of work.
std::vector<Guess> solve_endgame(const Scene& scene, const Effort& effort, Meter& meter);

// For a scene with unknown cells and no safe one.
Choice choose_guess(const Scene& scene, std::span<Scene, 2> spare, const Model& model,
                    const Effort& effort, Meter& meter);

}  // namespace mssolve
