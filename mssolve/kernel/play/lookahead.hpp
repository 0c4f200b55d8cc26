// Rates guesses by what they might show, and by the model's view of each outcome.
#pragma once

#include <span>
#include <vector>

#include "value/model.hpp"

namespace mssolve {

struct Guess {
  Cell cell = 0;
  double mine = 0;
  double win = 0;       // the chance to win: exact if `solved`, else an estimate
  double progress = 0;  // the chance that it is safe and proves another cell safe
  bool solved = false;
};

// How wide and deep to look.
struct Breadth {
  int candidates = 0;  // that are rated
  int finalists = 0;   // that are followed for a further click
  int replies = 0;     // tried for that click
  double margin = 0;   // how far behind the leader a finalist may be
};

class Lookahead {
 public:
  // `spare` holds a scene for each click looked ahead.
  Lookahead(const Model& model, Breadth breadth, std::span<Scene, 2> spare, Meter& meter)
      : model_(model), breadth_(breadth), spare_(spare), meter_(meter) {}

  // Best first. If the allowance runs out, those rated so far are returned, which may be none.
  std::vector<Guess> rank(const Scene& scene, std::span<const Cell> cells, Work allowance);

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
