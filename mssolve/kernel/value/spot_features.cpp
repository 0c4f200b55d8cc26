#include "value/features.hpp"

namespace mssolve {
namespace {

// From 0 towards 1, and a half at `half`.
float saturate(auto amount, float half) {
  return static_cast<float>(amount) / (static_cast<float>(amount) + half);
}

SpotFeatures as_floats(auto... values) {
  static_assert(sizeof...(values) == kSpotFeatures);
  return {static_cast<float>(values)...};
}

}  // namespace

SpotFeatures describe_spot(const Scene& scene, const Survey& survey, const Spot& spot) {
  constexpr float kEach = 1.0F / kMostNeighbours;
  const Board& board = scene.board;
  const bool proved = board.state(spot.cell) == State::Safe;
  int safe = 0;
  int blind = 0;
  int room = 0;
  for (const int step : board.steps()) {
    const State state = board.state(spot.cell + step);
    safe += state == State::Safe ? 1 : 0;
    blind += state >= State::Mine ? 1 : 0;
    room += state == State::Unknown ? board.unknown_beside(spot.cell + step) : 0;
  }
  const auto walls = [&](int along) {
    return (board.state(spot.cell - along) >= State::Mine ? 1 : 0) +
           (board.state(spot.cell + along) >= State::Mine ? 1 : 0);
  };
  const Group group =
      proved ? Group{} : scene.counter.frontier().groups()[scene.group_of(spot.cell)];
  const Area& region = survey.regions()[spot.region];
  const Area& component = survey.components()[spot.component];
  const Surroundings& around = spot.around;
  return as_floats(proved, spot.mine, 4 * spot.mine * (1 - spot.mine),
                   proved ? 0 : scene.counter.odds(spot.cell).split, kEach * group.size,
                   kEach * group.clues.size(), kEach * board.unknown_beside(spot.cell),
                   kEach * safe, kEach * blind, kEach * kEach * room,
                   0.25F * (walls(1) + walls(board.stride())), kEach * around.doubtful,
                   kEach * around.in_sea, around.clears(), around.dead(), around.variance / 2,
                   saturate(region.cells, 15), saturate(region.free_moves, 1), region.least_mine,
                   saturate(component.cells, 8), saturate(component.shore, 8),
                   saturate(component.free_moves, 1), component.least_mine,
                   static_cast<double>(board.mines_left()) / board.unknown_cells());
}

}  // namespace mssolve
