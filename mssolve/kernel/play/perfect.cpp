#include "play/perfect.hpp"

#include <algorithm>
#include <cmath>

#include "play/endgame.hpp"
#include "support/maths.hpp"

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

// The first clicks of the game in which `cells` hold `mines`, with the share that each wins.
class FirstClicks {
 public:
  FirstClicks(const Scene& scene, std::span<const Cell> cells, int mines, Work work, Meter& meter)
      : scene_(scene),
        endgame_(list_layouts(scene.board, cells, mines, scene.board.safe_cells(), meter), work,
                 meter),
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

std::vector<Guess> solve(const Scene& scene, std::span<const Cell> cells, int mines,
                         const Effort& effort, Meter& meter, std::optional<Cell> asked) {
  std::vector<Guess> guesses;
  std::optional<FirstClicks> clicks;
  meter.within(effort.endgame_work, [&] {
    guesses.push_back(clicks.emplace(scene, cells, mines, effort.endgame_work, meter).best());
    if (!asked && effort.runners_up > 0) clicks->add_runners_up(guesses, effort.runners_up + 1);
  });
  // Its own allowance, so that the asked cell is as a rule solved wherever the best one is.
  if (asked && clicks && !guesses.empty()) {
    meter.within(effort.endgame_work, [&] { guesses.push_back(clicks->at(*asked)); });
  }
  return guesses;
}

// A component that touches no other unknown cell, and always holds the same number of mines, is a
// game of its own. Nothing outside can help it, so it may as well be played now.
std::vector<Cell> cells_if_sealed(const Scene& scene, int component) {
  constexpr std::size_t kMostClues = 30;
  if (scene.counter.frontier().component(component).size() > kMostClues ||
      scene.counter.mines_in(component).width() > 1) {
    return {};
  }
  std::vector<Cell> cells;
  append_cells(scene, component, cells);
  bool sealed = true;
  for (const Cell cell : cells) {
    scene.board.for_unknown_beside(cell, [&](Cell other) {
      sealed = sealed && std::ranges::find(cells, other) != cells.end();
    });
  }
  if (!sealed) cells.clear();
  return cells;
}

}  // namespace

std::vector<Guess> solve_endgame(const Scene& scene, const Effort& effort, Meter& meter,
                                 std::optional<Cell> asked) {
  const Board& board = scene.board;
  if (board.unknown_cells() > Layouts::kMostCells ||
      scene.log_layouts() > maths::log(effort.endgame_layouts + 0.5)) {
    return {};
  }
  std::vector<Cell> cells;
  for (int component = 0; component < scene.counter.frontier().components(); ++component) {
    append_cells(scene, component, cells);
  }
  board.for_cells(State::Unknown, [&](Cell cell) {
    if (scene.group_of(cell) == kSea) cells.push_back(cell);
  });
  return solve(scene, cells, board.mines_left(), effort, meter, asked);
}

std::vector<Guess> solve_pocket(const Scene& scene, Effort effort, Meter& meter,
                                std::optional<Cell> asked) {
  // The pockets share two allowances, so that one hard pocket does not hide an easy one.
  const Work end = meter.spent() + 2 * effort.endgame_work;
  effort.runners_up = 0;
  for (int component = 0; component < scene.counter.frontier().components(); ++component) {
    const std::vector<Cell> cells = cells_if_sealed(scene, component);
    if (cells.empty() || (asked && std::ranges::count(cells, *asked) == 0)) continue;
    effort.endgame_work = std::min(effort.endgame_work, end - meter.spent());
    if (effort.endgame_work <= 0) break;
    double mines = 0;
    for (const Cell cell : cells) mines += scene.mine(cell);
    auto guesses = solve(scene, cells, static_cast<int>(std::lround(mines)), effort, meter, asked);
    if (!guesses.empty()) return guesses;
  }
  return {};
}

}  // namespace mssolve
