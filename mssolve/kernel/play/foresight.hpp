// What a click is worth: its likely lines of play are followed, and the model judges their ends.
#pragma once

#include <array>
#include <unordered_map>

#include "play/guess.hpp"
#include "value/appraiser.hpp"

namespace mssolve {

// As the `rarest` line to follow, this follows none: the model judges each number that shows.
constexpr double kOneClick = 2;

// It remembers what the model said, so it serves one scene only.
class Foresight {
 public:
  Foresight(const Model& model, const Scene& scene, Meter& meter)
      : model_(model), scene_(scene), meter_(meter) {}

  // The model's own view of each move.
  const std::vector<Move>& glance() { return appraiser_.rate_moves(model_, scene_, meter_); }

  // A line is followed for as long as its chance is at least `rarest`.
  Guess rate(Cell cell, double rarest) { return rate(scene_, cell, {.rarest = rarest}); }

  // The chance to win from the scene, by the same lines.
  double worth(double rarest) { return worth(scene_, {.rarest = rarest}); }

 private:
  static constexpr std::size_t kMostClicks = 12;

  struct Line {
    double rarest = 0;
    double chance = 1;
    std::size_t clicks = 0;
    std::uint64_t key = 0;  // of the numbers seen, in whatever order
  };

  Guess rate(const Scene& scene, Cell cell, const Line& line);
  double worth(const Scene& scene, const Line& line);
  Move favourite(const Scene& scene, const Line& line);

  const Model& model_;
  const Scene& scene_;
  Meter& meter_;
  Appraiser appraiser_;
  std::array<Scene, kMostClicks> after_;                // each click of the present line
  std::unordered_map<std::uint64_t, Move> favourites_;  // by the key of a line
};

}  // namespace mssolve
