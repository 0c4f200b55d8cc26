#include "play/lookahead.hpp"

#include <algorithm>
#include <iterator>

#include "play/coin_flips.hpp"
#include "play/shortlist.hpp"
#include "value/surroundings.hpp"

namespace mssolve {
namespace {

void sort_best_first(std::span<Guess> guesses) {
  std::ranges::stable_sort(guesses, std::greater<>(), &Guess::win);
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
                       [&](Cell cell) { return !surroundings_of(scene, cell).dead(); });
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

Guess Lookahead::rate_deep(const Scene& scene, Cell cell) {
  return rate(scene, cell, spare_[0],
              [&](const Scene& outcome, double chance) { return deep_value(outcome, chance); });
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
    for (Guess& guess : finalists) guess = rate_deep(scene, guess.cell);
    sort_best_first(finalists);
    guesses = std::move(finalists);
  });
  return guesses;
}

}  // namespace mssolve
