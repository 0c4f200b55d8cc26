#include "lookahead.hpp"

#include <algorithm>

#include "coin_flips.hpp"
#include "prospect.hpp"

namespace mssolve {
namespace {

constexpr double kWorthOfClearing = 0.1;
constexpr double kHopeless = 0.85;  // of the best promise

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

// A rough forecast of the rating, good enough to choose which cells to rate.
double promise(const Scene& scene, Cell cell) {
  constexpr double kWorthIfDead = 0.8;
  constexpr double kWorthOfDoubt = 0.3;         // a risky cell among doubtful ones settles the most
  constexpr double kWorthOfBeingAlone = 0.035;  // in its group, so that being safe says more
  const double mine = scene.mine(cell);
  const Prospect seen = prospect(scene, cell);
  if (seen.dead()) return (1 - mine) * kWorthIfDead;
  const int group = scene.group_of(cell);
  double worth = 1 + risk_due(scene, cell) + kWorthOfClearing * seen.all_safe;
  if (seen.doubtful > seen.in_sea) worth += kWorthOfDoubt * mine * seen.sea_safe;
  if (group != kSea && scene.counter.frontier().groups()[group].size == 1)
    worth += kWorthOfBeingAlone;
  return (1 - mine) * worth;
}

void sort_best_first(std::span<Guess> guesses) {
  std::ranges::stable_sort(guesses, std::greater<>(), &Guess::win);
}

}  // namespace

std::vector<Cell> shortlist(const Scene& scene, int most, Meter& meter) {
  const Board& board = scene.board;
  std::vector<std::pair<double, Cell>> ranked;
  double best = 0;
  const auto consider = [&](Cell cell) {
    ranked.emplace_back(-promise(scene, cell), cell);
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

Guess Lookahead::rate(const Scene& scene, Cell cell, Scene& after, auto&& value_of) {
  constexpr double kNegligible = 0.002;
  Guess guess{.cell = cell, .mine = scene.mine(cell)};
  double unseen = 1 - guess.mine;
  double value = 0;
  scene.for_outcomes(cell, after, meter_, [&](int, double chance) {
    value = value_of(after, chance);
    guess.win += chance * value;
    if (!after.board.safe_cells().empty() || after.board.unknown_cells() == 0)
      guess.progress += chance;
    unseen -= chance;
    return unseen > kNegligible * (1 - guess.mine);
  });
  guess.win += unseen * value;
  return guess;
}

Guess Lookahead::rate_shallow(const Scene& scene, Cell cell, Scene& after) {
  return rate(scene, cell, after, [&](const Scene& outcome, double) {
    meter_.spend(200 + 20 * outcome.counter.frontier().cells().size());
    return appraiser_.win_chance(model_, outcome);
  });
}

// Looks one click further where that is likely to matter: the outcome is common, and the player
// is stuck in it or nearly so.
double Lookahead::deep_value(const Scene& scene, double chance) {
  constexpr double kRare = 0.04;
  constexpr std::size_t kPlenty = 3;
  std::vector<Cell> replies;
  std::ranges::copy_if(scene.board.safe_cells(), std::back_inserter(replies),
                       [&](Cell cell) { return !prospect(scene, cell).dead(); });
  if (chance < kRare || replies.size() >= kPlenty || scene.board.unknown_cells() == 0) {
    return appraiser_.win_chance(model_, scene);
  }
  const std::size_t most = replies.empty() ? breadth_.replies : 1;
  if (replies.empty()) replies = coin_flip_cells(scene, spare_[1].board, meter_);
  if (replies.empty()) replies = shortlist(scene, breadth_.replies, meter_);
  replies.resize(std::min(most, replies.size()));
  double best = 0;
  for (const Cell cell : replies) best = std::max(best, rate_shallow(scene, cell, spare_[1]).win);
  return best;
}

std::vector<Guess> Lookahead::rank(const Scene& scene, std::span<const Cell> cells,
                                   Work allowance) {
  std::vector<Guess> guesses;
  meter_.within(allowance, [&] {
    for (const Cell cell : cells) {
      guesses.push_back(rate_shallow(scene, cell, spare_[0]));
      sort_best_first(guesses);
    }
    std::vector<Guess> finalists;
    for (const Guess& guess : guesses) {
      if (size_of(finalists) == breadth_.finalists ||
          guess.win < guesses[0].win * (1 - breadth_.margin))
        break;
      finalists.push_back(guess);
    }
    if (finalists.size() < 2) return;
    for (Guess& guess : finalists) {
      guess = rate(scene, guess.cell, spare_[0], [&](const Scene& outcome, double chance) {
        return deep_value(outcome, chance);
      });
    }
    sort_best_first(finalists);
    guesses = std::move(finalists);
  });
  return guesses;
}

}  // namespace mssolve
