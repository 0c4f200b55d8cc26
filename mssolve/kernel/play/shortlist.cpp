#include "play/shortlist.hpp"

#include <algorithm>
#include <utility>

#include "value/risks.hpp"
#include "value/surroundings.hpp"

namespace mssolve {
namespace {

constexpr double kWorthOfClearing = 0.1;
constexpr double kHopeless = 0.85;  // of the best rough rating

// Opening a cell of a likely 50/50 takes a risk that was due anyway.
double risk_due(const Scene& scene, Cell cell) {
  const int down = scene.board.stride();
  double due = 0;
  for (const int along : {1, down}) {
    due += pair_risk(scene, cell, along).chance + pair_risk(scene, cell - along, along).chance;
  }
  for (const int back : {0, 1, down, down + 1}) due += square_risk(scene, cell - back);
  return due;
}

// Good enough to choose which cells to rate.
double rough_rating(const Scene& scene, Cell cell) {
  constexpr double kWorthIfDead = 0.8;
  constexpr double kWorthOfDoubt = 0.3;         // a risky cell among doubtful ones settles the most
  constexpr double kWorthOfBeingAlone = 0.035;  // in its group, so that being safe says more
  const double mine = scene.mine(cell);
  const Surroundings around = surroundings_of(scene, cell);
  if (around.dead()) return (1 - mine) * kWorthIfDead;
  const int group = scene.group_of(cell);
  double worth = 1 + risk_due(scene, cell) + kWorthOfClearing * around.all_safe;
  if (around.doubtful > around.in_sea) worth += kWorthOfDoubt * mine * around.sea_safe;
  if (group != kSea && scene.counter.frontier().groups()[group].size == 1)
    worth += kWorthOfBeingAlone;
  return (1 - mine) * worth;
}

}  // namespace

std::vector<Cell> shortlist(const Scene& scene, int most, Meter& meter) {
  const Board& board = scene.board;
  std::vector<std::pair<double, Cell>> ranked;
  double best = 0;
  const auto consider = [&](Cell cell) {
    ranked.emplace_back(-rough_rating(scene, cell), cell);
    best = std::max(best, -ranked.back().first);
  };
  for (const Cell cell : scene.counter.frontier().cells()) {
    if (board.state(cell) == State::Unknown) consider(cell);
  }
  if ((1 - scene.counter.tally().sea.mine) * (1 + kWorthOfClearing) >= kHopeless * best) {
    // Cells with nothing but sea around differ only in their number of neighbours.
    std::array<bool, kMostNeighbours + 1> seen_open_sea{};
    board.for_cells(State::Unknown, [&](Cell cell) {
      if (scene.group_of(cell) != kSea) return;
      const bool open_sea = std::ranges::all_of(board.steps(), [&](int step) {
        const State state = board.state(cell + step);
        return state == State::Outside ||
               (state == State::Unknown && scene.group_of(cell + step) == kSea);
      });
      if (!open_sea || !std::exchange(seen_open_sea[board.unknown_beside(cell)], true))
        consider(cell);
    });
  }
  meter.spend(board.size() + 15 * ranked.size());

  std::ranges::sort(ranked);
  std::vector<Cell> cells;
  for (const auto& [negated, cell] : ranked) {
    if (-negated < kHopeless * best || size_of(cells) == most) break;
    cells.push_back(cell);
  }
  return cells;
}

}  // namespace mssolve
