// Rates guesses by what they might show, and by the model's view of each outcome.
#pragma once

#include <span>
#include <vector>

#include "play/guess.hpp"
#include "value/appraiser.hpp"

namespace mssolve {

class Lookahead {
 public:
  // `spare` holds a scene for each click looked ahead.
  Lookahead(const Model& model, Breadth breadth, std::span<Scene, 2> spare, Meter& meter)
      : model_(model), breadth_(breadth), spare_(spare), meter_(meter) {}

  // The best of `cells` first, or of the model's favourites if there are none. If the allowance
  // runs out, those rated so far are returned, which may be none.
  std::vector<Guess> rank(const Scene& scene, std::vector<Cell> cells, Work allowance);

  // By the model's view of each number that `cell` might show.
  Guess rate_shallow(const Scene& scene, Cell cell) { return rate_shallow(scene, cell, spare_[0]); }

  // Follows the likely outcomes for a second click.
  Guess rate_deep(const Scene& scene, Cell cell);

 private:
  Guess rate(const Scene& scene, Cell cell, Scene& after, auto&& value_of);
  Guess rate_shallow(const Scene& scene, Cell cell, Scene& after);
  double deep_value(const Scene& scene, double chance);

  const Model& model_;
  Breadth breadth_;
  std::span<Scene, 2> spare_;
  Meter& meter_;
  Appraiser appraiser_;
};

}  // namespace mssolve
