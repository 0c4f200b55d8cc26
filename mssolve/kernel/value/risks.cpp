#include "value/risks.hpp"

#include <algorithm>

namespace mssolve {

PairRisk pair_risk(const Scene& scene, Cell first, int along) {
  // A frame without numbers leaves both cells beside the same clues, and so in one group.
  const Board& board = scene.board;
  if (board.state(first) != State::Unknown || board.state(first + along) != State::Unknown ||
      scene.group_of(first) != scene.group_of(first + along)) {
    return {};
  }
  PairRisk risk{.chance = scene.counter.odds(first).split};
  for (const Cell cell : board.frame_of_pair(first, along)) {
    risk.chance *= scene.mine(cell);
    risk.open_frame += board.state(cell) == State::Unknown ? 1 : 0;
  }
  return risk;
}

double square_risk(const Scene& scene, Cell corner) {
  const int down = scene.board.stride();
  for (const Cell cell : {corner, corner + 1, corner + down, corner + down + 1}) {
    if (scene.board.state(cell) != State::Unknown) return 0;
  }
  double concealed = 1;
  for (const int step : {-down - 1, -down + 2, 2 * down - 1, 2 * down + 2}) {
    concealed *= scene.mine(corner + step);
  }
  if (concealed == 0) return 0;
  const auto diagonal = [&](Cell a, Cell b, Cell safe_a, Cell safe_b) {
    return scene.mine(a) * scene.mine(b) * (1 - scene.mine(safe_a)) * (1 - scene.mine(safe_b));
  };
  return concealed * std::min(diagonal(corner, corner + down + 1, corner + 1, corner + down),
                              diagonal(corner + 1, corner + down, corner, corner + down + 1));
}

Debt debt_of(const Scene& scene, Cell cell) {
  const int down = scene.board.stride();
  Debt debt;
  for (const int along : {1, down}) {
    debt.pairs += pair_risk(scene, cell, along).chance;
    debt.pairs += pair_risk(scene, cell - along, along).chance;
  }
  for (const int back : {0, 1, down, down + 1}) debt.squares += square_risk(scene, cell - back);
  return debt;
}

}  // namespace mssolve
