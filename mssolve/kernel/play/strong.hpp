// The `strong` strategy: the click most likely to win the game, and how far another falls short.
#pragma once

#include "play/lookahead.hpp"

namespace mssolve {

struct Choice {
  Basis basis = Basis::Safety;
  std::vector<Guess> guesses;  // best first
  bool forced = false;         // the best is a 50/50 that nothing can settle
};

// For a scene with unknown cells and no safe one.
Choice choose_guess(const Scene& scene, Scene& spare, const Model& model, const Effort& effort,
                    Meter& meter);

// The best click, then the unknown `cell`, with the chances to win that choose_guess gives them, or
// else ones that were found in the same way. By Basis::Safety, those are their chances to be safe.
Choice compare_with_best(const Scene& scene, Cell cell, Scene& spare, const Model& model,
                         const Effort& effort, Meter& meter);

}  // namespace mssolve
