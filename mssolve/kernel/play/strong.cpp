#include "play/strong.hpp"

#include <algorithm>

#include "play/coin_flips.hpp"
#include "play/perfect.hpp"
#include "play/safest.hpp"

namespace mssolve {
namespace {

std::vector<Cell> find_coin_flips(const Scene& scene, Scene& spare, const Effort& effort,
                                  Meter& meter) {
  std::vector<Cell> flips;
  if (effort.coin_flips) {
    meter.within(effort.lookahead_work,
                 [&] { flips = coin_flip_cells(scene, spare.board, meter); });
  }
  return flips;
}

// The best guess when no search is exact: among the `flips`, if there are any.
Choice estimate_best(const Scene& scene, const std::vector<Cell>& flips, std::span<Scene, 2> spare,
                     const Model& model, const Effort& effort, Meter& meter) {
  Lookahead lookahead(model, effort.breadth, spare, meter);
  if (auto guesses = lookahead.rank(scene, flips, effort.lookahead_work); !guesses.empty()) {
    return {flips.empty() ? Basis::Lookahead : Basis::CoinFlip, std::move(guesses)};
  }
  const Cell cell = safest(scene, spare[0], 0, meter);
  return {Basis::Safety, {{.cell = cell, .mine = scene.mine(cell)}}};
}

}  // namespace

Choice choose_guess(const Scene& scene, std::span<Scene, 2> spare, const Model& model,
                    const Effort& effort, Meter& meter) {
  const std::vector<Cell> flips = find_coin_flips(scene, spare[0], effort, meter);
  Choice choice{Basis::Endgame, solve_endgame(scene, effort, meter)};
  if (choice.guesses.empty()) choice = estimate_best(scene, flips, spare, model, effort, meter);
  const Guess& best = choice.guesses[0];
  const bool two_layouts = scene.log_layouts() < 1;
  choice.forced =
      std::abs(best.mine - 0.5) < kTie && (two_layouts || std::ranges::count(flips, best.cell) > 0);
  return choice;
}

Choice compare_with_best(const Scene& scene, Cell cell, std::span<Scene, 2> spare,
                         const Model& model, const Effort& effort, Meter& meter) {
  if (auto both = solve_endgame(scene, effort, meter, cell); both.size() == 2) {
    return {Basis::Endgame, std::move(both)};
  }
  const auto by_safety = [&](Cell at) { return Guess{at, scene.mine(at), 1 - scene.mine(at)}; };
  Cell best = 0;
  if (scene.board.safe_cells().empty()) {
    const std::vector<Cell> flips = find_coin_flips(scene, spare[0], effort, meter);
    if (std::ranges::count(flips, cell) > 0) {
      return {Basis::CoinFlip, {by_safety(cell), by_safety(cell)}};
    }
    best = estimate_best(scene, flips, spare, model, effort, meter).guesses[0].cell;
  } else {
    best = safest(scene, spare[0], 0, meter);
  }
  Choice choice{Basis::Safety, {by_safety(best), by_safety(cell)}};
  meter.within(effort.lookahead_work, [&] {
    Lookahead lookahead(model, effort.breadth, spare, meter);
    choice = {Basis::Lookahead,
              {lookahead.rate_deep(scene, best), lookahead.rate_deep(scene, cell)}};
  });
  return choice;
}

}  // namespace mssolve
