// A quick look at what opening a cell might teach, with no recount.
#pragma once

#include <algorithm>

#include "counting/scene.hpp"

namespace mssolve {

struct Surroundings {
  Few<Cell> doubtful;  // unknown neighbours whose mines no clue has already counted
  int in_sea = 0;
  double all_safe = 1;  // roughly, the chance that they are all safe
  double all_mines = 1;
  double sea_safe = 1;
  double variance = 0;

  // A dead cell can show only one number, so it teaches nothing.
  [[nodiscard]] bool dead() const { return doubtful.size() == 0; }
  [[nodiscard]] double clears() const { return dead() ? 0 : all_safe; }
};

inline Surroundings surroundings_of(const Scene& scene, Cell cell) {
  const Board& board = scene.board;
  const Frontier& frontier = scene.counter.frontier();
  const auto wholly_beside = [&](int clue) {
    bool beside = true;
    board.for_unknown_beside(frontier.clues()[clue].cell,
                             [&](Cell other) { beside &= board.touches(other, cell); });
    return beside;
  };
  Surroundings around;
  board.for_unknown_beside(cell, [&](Cell other) {
    const int group = frontier.group_of(other);
    if (group != kSea && std::ranges::any_of(frontier.groups()[group].clues, wholly_beside)) return;
    const double mine = scene.counter.odds(other).mine;
    around.doubtful.push_back(other);
    around.in_sea += group == kSea ? 1 : 0;
    around.all_safe *= 1 - mine;
    around.all_mines *= mine;
    around.sea_safe *= group == kSea ? 1 - mine : 1;
    around.variance += mine * (1 - mine);
  });
  return around;
}

// Calls visit(corner, the first cell of the 2x2 square that holds it) for each corner.
void for_corners(const Board& board, auto&& visit) {
  for (const int row : {0, board.rows() - 1}) {
    for (const int col : {0, board.cols() - 1}) {
      visit(board.cell_at(row, col), board.cell_at(std::max(row - 1, 0), std::max(col - 1, 0)));
    }
  }
}

}  // namespace mssolve
