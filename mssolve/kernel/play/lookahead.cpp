#include "play/lookahead.hpp"

#include <algorithm>

namespace mssolve {
namespace {

void sort_best_first(std::span<Guess> guesses) {
  std::ranges::stable_sort(guesses, std::greater<>(), &Guess::win);
}

// Moves that the model cannot tell apart are as a rule mirror images, so one stands for all.
std::vector<Cell> favourites(std::vector<Move> moves, int most, double reach) {
  constexpr double kSame = 1e-6;
  std::ranges::stable_sort(moves, std::greater<>(), &Move::win);
  std::vector<Cell> cells;
  double last = 2;
  for (const auto [cell, win] : moves) {
    if (size_of(cells) == most || win < moves[0].win * (1 - reach)) break;
    if (win < last * (1 - kSame)) cells.push_back(cell);
    last = win;
  }
  return cells;
}

}  // namespace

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
    return appraiser_.win_chance(model_, outcome, meter_);
  });
}

// Looks one click further where that is likely to matter: the outcome is common, and the player
// is stuck in it or nearly so.
double Lookahead::deep_value(const Scene& scene, double chance) {
  constexpr double kRare = 0.04;
  constexpr std::size_t kPlenty = 3;
  const std::vector<Move>& moves = appraiser_.rate_moves(model_, scene, meter_);
  if (moves.empty()) return 1;
  const Move favourite = std::ranges::max(moves, {}, &Move::win);
  const bool stuck = scene.board.state(favourite.cell) == State::Unknown;
  if (chance < kRare || (!stuck && moves.size() >= kPlenty)) return favourite.win;
  const std::vector<Cell> replies =
      favourites(moves, stuck ? breadth_.replies : 1, breadth_.margin);
  double best = 0;
  for (const Cell cell : replies) best = std::max(best, rate_shallow(scene, cell, spare_[1]).win);
  return best;
}

Guess Lookahead::rate_deep(const Scene& scene, Cell cell) {
  return rate(scene, cell, spare_[0],
              [&](const Scene& outcome, double chance) { return deep_value(outcome, chance); });
}

std::vector<Guess> Lookahead::rank(const Scene& scene, std::vector<Cell> cells, Work allowance) {
  std::vector<Guess> guesses;
  meter_.within(allowance, [&] {
    if (cells.empty()) {
      cells = favourites(appraiser_.rate_moves(model_, scene, meter_), breadth_.candidates,
                         breadth_.reach);
    }
    for (const Cell cell : cells) {
      guesses.push_back(rate_shallow(scene, cell));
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
    for (Guess& guess : finalists) guess = rate_deep(scene, guess.cell);
    sort_best_first(finalists);
    guesses = std::move(finalists);
  });
  return guesses;
}

}  // namespace mssolve
