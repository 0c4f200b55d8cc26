#include "play/coin_flips.hpp"

#include <algorithm>

namespace mssolve {
namespace {

// Looks for cells, decided by an assumption, that can all be flipped with no other cell noticing.
class TwinSearch {
 public:
  TwinSearch(const Board& before, const Board& assumed) : before_(before), assumed_(assumed) {}

  bool extend(Few<Cell> flipped, Cell added) {
    if (flipped.size() == kMostNeighbours || --tries_ < 0) return false;
    flipped.push_back(added);
    for (const Cell cell : flipped) {
      for (const int step : before_.steps()) {
        const Cell witness = cell + step;
        if (assumed_.state(witness) >= State::Mine || holds(flipped, witness)) continue;
        if (const int change = change_at(witness, flipped); change != 0) {
          return hide_from(witness, change, flipped);
        }
      }
    }
    int mines = 0;
    for (const Cell cell : flipped) mines += change_of(cell);
    return mines == 0;
  }

 private:
  static bool holds(const Few<Cell>& cells, Cell cell) {
    return std::ranges::find(cells, cell) != cells.end();
  }

  [[nodiscard]] bool flippable(Cell cell) const {
    return before_.state(cell) == State::Unknown && assumed_.state(cell) != State::Unknown;
  }

  [[nodiscard]] int change_of(Cell cell) const {
    return assumed_.state(cell) == State::Mine ? -1 : 1;
  }

  [[nodiscard]] int change_at(Cell witness, const Few<Cell>& flipped) const {
    int change = 0;
    for (const Cell cell : flipped) change += before_.adjacent(cell, witness) ? change_of(cell) : 0;
    return change;
  }

  // Either a flip beside the witness cancels the change, or the witness is flipped itself.
  bool hide_from(Cell witness, int change, const Few<Cell>& flipped) {
    for (const int step : before_.steps()) {
      const Cell cell = witness + step;
      if (!flippable(cell) || holds(flipped, cell) || change_of(cell) * change > 0) continue;
      if (extend(flipped, cell)) return true;
    }
    return flippable(witness) && extend(flipped, witness);
  }

  const Board& before_;
  const Board& assumed_;
  int tries_ = 100;
};

}  // namespace

std::vector<Cell> coin_flip_cells(const Scene& scene, Board& spare, Meter& meter) {
  std::vector<Cell> cells;
  for (const Cell cell : scene.counter.frontier().cells()) {
    if (scene.board.state(cell) != State::Unknown || scene.mine(cell) > 0.5 + kTie) continue;
    meter.spend(30 + scene.board.size() / 64);
    spare = scene.board;
    spare.assume(cell, State::Mine);
    if (TwinSearch(scene.board, spare).extend({}, cell)) cells.push_back(cell);
  }
  return cells;
}

}  // namespace mssolve
