#include "value/links.hpp"

#include <utility>

namespace mssolve {

void Links::find(const Scene& scene, std::span<const Spot> spots) {
  constexpr int kNone = -1;
  const int down = scene.board.stride();
  spot_at_.assign(scene.board.size(), kNone);
  for (int spot = 0; spot < size_of(spots); ++spot) spot_at_[spots[spot].cell] = spot;
  last_mate_.assign(spots.size(), kNone);
  others_.clear();
  starts_.assign(1, 0);
  for (int spot = 0; spot < size_of(spots); ++spot) {
    const Cell cell = spots[spot].cell;
    others_.push_back(spot);
    starts_.push_back(size_of(others_));
    for (const auto& steps :
         {std::array{-down, -1, 1, down}, std::array{-down - 1, -down + 1, down - 1, down + 1}}) {
      for (const int step : steps) {
        if (spot_at_[cell + step] != kNone) others_.push_back(spot_at_[cell + step]);
      }
      starts_.push_back(size_of(others_));
    }
    last_mate_[spot] = spot;
    scene.for_clues_beside(cell, [&](Cell clue) {
      scene.board.for_unknown_beside(clue, [&](Cell other) {
        const int mate = spot_at_[other];
        if (std::exchange(last_mate_[mate], spot) != spot) others_.push_back(mate);
      });
    });
    starts_.push_back(size_of(others_));
  }
}

}  // namespace mssolve
