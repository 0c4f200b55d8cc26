#include "play/perfect.hpp"

#include <algorithm>
#include <cmath>

#include "play/endgame.hpp"
#include "support/maths.hpp"

namespace mssolve {
namespace {

// Clue by clue, so that listing layouts meets each dead end early.
std::vector<Cell> unknown_cells(const Scene& scene) {
  const Frontier& frontier = scene.counter.frontier();
  std::vector<Cell> cells;
  for (int component = 0; component < frontier.components(); ++component) {
    for (const int clue : frontier.component(component)) {
      scene.board.for_unknown_beside(frontier.clues()[clue].cell, [&](Cell cell) {
        if (std::ranges::find(cells, cell) == cells.end()) cells.push_back(cell);
      });
    }
  }
  scene.board.for_cells(State::Unknown, [&](Cell cell) {
    if (scene.group_of(cell) == kSea) cells.push_back(cell);
  });
  return cells;
}

// The next clicks, with the share of the layouts that each wins.
class FirstClicks {
 public:
  FirstClicks(const Scene& scene, std::span<const Cell> cells, Work work, Meter& meter)
      : scene_(scene),
        endgame_(list_layouts(scene.board, cells, meter), work, meter),
        moves_(endgame_.openings()),
        safest_(*std::ranges::min_element(cells, {}, [&](Cell at) { return scene.mine(at); })) {
    std::ranges::stable_sort(moves_, {},
                             [&](Endgame::Move move) { return scene.mine(cell_of(move.index)); });
  }

  Guess best() {
    Guess best = guess_at(safest_, 1);  // with only dead cells left, any click wins one layout
    int most = 0;
    for (const auto [index, families] : moves_) {
      if (families <= most) continue;
      if (const int wins = endgame_.wins_after(index, most); wins > most) {
        most = wins;
        best = guess_at(cell_of(index), wins);
      }
    }
    return best;
  }

  Guess at(Cell cell) {
    const std::vector<Cell>& cells = endgame_.layouts().cells;
    const auto index = static_cast<int>(std::ranges::find(cells, cell) - cells.begin());
    return guess_at(cell, endgame_.wins_after(index, 0));
  }

  // Fills `table`, which holds the best, up to `size`. It is in order whenever work runs out.
  void add_runners_up(std::vector<Guess>& table, int size) {
    int last_place = 0;
    for (const auto [index, families] : moves_) {
      if (cell_of(index) == table[0].cell || families <= last_place) continue;
      const int wins = endgame_.wins_after(index, last_place);
      if (wins <= last_place) continue;
      table.push_back(guess_at(cell_of(index), wins));
      std::ranges::stable_sort(table, std::greater<>(), &Guess::win);
      if (size_of(table) < size) continue;
      table.resize(size);
      last_place = static_cast<int>(std::lround(table.back().win * endgame_.layouts().size()));
    }
  }

 private:
  [[nodiscard]] Cell cell_of(int index) const { return endgame_.layouts().cells[index]; }

  [[nodiscard]] Guess guess_at(Cell cell, int wins) const {
    return {cell, scene_.mine(cell), static_cast<double>(wins) / endgame_.layouts().size()};
  }

  const Scene& scene_;
  Endgame endgame_;
  std::vector<Endgame::Move> moves_;
  Cell safest_;
};

}  // namespace

std::vector<Guess> solve_endgame(const Scene& scene, const Effort& effort, Meter& meter,
                                 std::optional<Cell> asked) {
  if (scene.board.unknown_cells() > Layouts::kMostCells ||
      scene.log_layouts() > maths::log(effort.endgame_layouts + 0.5)) {
    return {};
  }
  std::vector<Guess> guesses;
  std::optional<FirstClicks> clicks;
  meter.within(effort.endgame_work, [&] {
    clicks.emplace(scene, unknown_cells(scene), effort.endgame_work, meter);
    guesses.push_back(clicks->best());
    if (!asked && effort.runners_up > 0) clicks->add_runners_up(guesses, effort.runners_up + 1);
  });
  // Its own allowance, so that the asked cell is as a rule solved wherever the best one is.
  if (asked && clicks && !guesses.empty()) {
    meter.within(effort.endgame_work, [&] { guesses.push_back(clicks->at(*asked)); });
  }
  return guesses;
}

}  // namespace mssolve
