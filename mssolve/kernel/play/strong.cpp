#include "play/strong.hpp"

#include <algorithm>

#include "play/coin_flips.hpp"
#include "play/endgame.hpp"
#include "play/safest.hpp"
#include "play/shortlist.hpp"

namespace mssolve {
namespace {

// Clue by clue, so that listing layouts meets each dead end early.
void append_cells(const Scene& scene, int component, std::vector<Cell>& cells) {
  const Frontier& frontier = scene.counter.frontier();
  for (const int clue : frontier.component(component)) {
    scene.board.for_unknown_beside(frontier.clues()[clue].cell, [&](Cell cell) {
      if (std::ranges::find(cells, cell) == cells.end()) cells.push_back(cell);
    });
  }
}

std::vector<Guess> solve(const Scene& scene, std::span<const Cell> cells, int mines,
                         const Effort& effort, Meter& meter) {
  std::vector<Guess> guesses;
  meter.within(effort.endgame_work, [&] {
    Endgame endgame(list_layouts(scene.board, cells, mines, scene.board.safe_cells(), meter),
                    effort.endgame_work, meter);
    const Layouts& layouts = endgame.layouts();
    const auto guess_at = [&](Cell cell, int wins) {
      return Guess{.cell = cell,
                   .mine = scene.mine(cell),
                   .win = static_cast<double>(wins) / layouts.size(),
                   .solved = true};
    };
    std::vector<Endgame::Move> moves = endgame.openings();
    std::ranges::stable_sort(
        moves, {}, [&](Endgame::Move move) { return scene.mine(layouts.cells[move.index]); });
    // With only dead cells left, any click wins one layout.
    Guess best = guess_at(
        *std::ranges::min_element(cells, {}, [&](Cell cell) { return scene.mine(cell); }), 1);
    int most = 0;
    for (const auto [index, families] : moves) {
      if (families <= most) continue;
      if (const int wins = endgame.wins_after(index, most); wins > most) {
        most = wins;
        best = guess_at(layouts.cells[index], wins);
      }
    }
    guesses.push_back(best);
    if (effort.runners_up == 0) return;
    int last_place = 0;
    for (const auto [index, families] : moves) {
      if (layouts.cells[index] == best.cell || families <= last_place) continue;
      const int wins = endgame.wins_after(index, last_place);
      if (wins <= last_place) continue;
      guesses.push_back(guess_at(layouts.cells[index], wins));
      std::ranges::stable_sort(guesses, std::greater<>(), &Guess::win);
      if (size_of(guesses) <= effort.runners_up) continue;
      guesses.resize(effort.runners_up + 1);
      last_place = static_cast<int>(std::lround(guesses.back().win * layouts.size()));
    }
  });
  return guesses;
}

// A component that touches no other unknown cell, and always holds the same number of mines, is a
// game of its own. Nothing outside can help it, so it may as well be played now.
std::vector<Guess> solve_pocket(const Scene& scene, Effort effort, Meter& meter) {
  constexpr std::size_t kMostClues = 30;
  const Frontier& frontier = scene.counter.frontier();
  effort.runners_up = 0;
  for (int component = 0; component < frontier.components(); ++component) {
    if (frontier.component(component).size() > kMostClues) continue;
    const Range mines = scene.counter.mines_in(component);
    if (mines.width() > 1) continue;
    std::vector<Cell> cells;
    append_cells(scene, component, cells);
    bool sealed = !cells.empty();
    double expected_mines = 0;
    for (const Cell cell : cells) {
      expected_mines += scene.mine(cell);
      scene.board.for_unknown_beside(cell, [&](Cell other) {
        sealed = sealed && std::ranges::find(cells, other) != cells.end();
      });
    }
    if (!sealed) continue;
    auto guesses =
        solve(scene, cells, static_cast<int>(std::lround(expected_mines)), effort, meter);
    if (guesses.empty()) continue;
    guesses[0].solved = false;  // its chance to win is the pocket's, not the game's
    return guesses;
  }
  return {};
}

}  // namespace

std::vector<Guess> solve_endgame(const Scene& scene, const Effort& effort, Meter& meter) {
  const Board& board = scene.board;
  if (board.unknown_cells() > Layouts::kMostCells ||
      scene.log_layouts() > std::log(effort.endgame_layouts + 0.5)) {
    return {};
  }
  std::vector<Cell> cells;
  for (int component = 0; component < scene.counter.frontier().components(); ++component) {
    append_cells(scene, component, cells);
  }
  board.for_cells(State::Unknown, [&](Cell cell) {
    if (scene.group_of(cell) == kSea) cells.push_back(cell);
  });
  return solve(scene, cells, board.mines_left(), effort, meter);
}

Choice choose_guess(const Scene& scene, std::span<Scene, 2> spare, const Model& model,
                    const Effort& effort, Meter& meter) {
  std::vector<Cell> flips;
  if (effort.coin_flips) {
    meter.within(effort.lookahead_work,
                 [&] { flips = coin_flip_cells(scene, spare[0].board, meter); });
  }
  const auto choice = [&](Basis basis, std::vector<Guess> guesses) {
    const bool two_layouts = scene.log_layouts() < 1;
    const bool forced = std::abs(guesses[0].mine - 0.5) < kTie &&
                        (two_layouts || std::ranges::count(flips, guesses[0].cell) > 0);
    return Choice{basis, std::move(guesses), forced};
  };
  if (auto guesses = solve_endgame(scene, effort, meter); !guesses.empty()) {
    return choice(Basis::Endgame, std::move(guesses));
  }
  if (auto guesses = solve_pocket(scene, effort, meter); !guesses.empty()) {
    return choice(Basis::Pocket, std::move(guesses));
  }
  const std::vector<Cell> cells =
      flips.empty() ? shortlist(scene, effort.breadth.candidates, meter) : flips;
  Lookahead lookahead(model, effort.breadth, spare, meter);
  if (auto guesses = lookahead.rank(scene, cells, effort.lookahead_work); !guesses.empty()) {
    return choice(flips.empty() ? Basis::Lookahead : Basis::CoinFlip, std::move(guesses));
  }
  const Cell cell = safest(scene, spare[0], 0, meter);
  return choice(Basis::Safety, {{.cell = cell, .mine = scene.mine(cell)}});
}

}  // namespace mssolve
