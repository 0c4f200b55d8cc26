// A board together with its count, and the question that all guessing rests on: what if?
#pragma once

#include "counting/counter.hpp"
#include "support/maths.hpp"

namespace mssolve {

constexpr double kTie = 1e-10;  // chances this close are equal but for rounding

struct Scene {
  Board board;
  Counter counter;

  // Returns false if no layout fits. Afterwards every unknown cell can go either way.
  bool count(Meter& meter) {
    if (!counter.count(board, meter)) return false;
    counter.settle(board);
    return true;
  }

  [[nodiscard]] double log_layouts() const { return counter.tally().log_layouts; }

  // The cells of the sea that are still unknown: the total may have decided them all.
  [[nodiscard]] int unknown_sea() const {
    return counter.tally().sea.decided() ? 0 : counter.sea();
  }

  // The chance of a mine. Cells off the board count as mines, since they too never show a number.
  [[nodiscard]] double mine(Cell cell) const {
    const State state = board.state(cell);
    if (state == State::Unknown) return counter.odds(cell).mine;
    return state >= State::Mine ? 1 : 0;
  }

  [[nodiscard]] int group_of(Cell cell) const { return counter.frontier().group_of(cell); }

  // Calls visit(the clue's cell) for each clue that bears on `cell`, if that is unknown.
  void for_clues_beside(Cell cell, auto&& visit) const {
    if (board.state(cell) != State::Unknown || group_of(cell) == kSea) return;
    const Frontier& frontier = counter.frontier();
    for (const int clue : frontier.groups()[group_of(cell)].clues)
      visit(frontier.clues()[clue].cell);
  }

  // Cells with one signature sit among the same groups, so their numbers have the same odds.
  [[nodiscard]] std::uint64_t signature(Cell cell) const {
    std::uint64_t sum = board.state(cell) == State::Unknown ? scramble(group_of(cell) + 1) : 0;
    sum = scramble(sum);
    board.for_unknown_beside(cell, [&](Cell other) { sum += scramble(group_of(other) + 1); });
    return sum;
  }

  // For each number that `cell` can show, from the lowest: fills `after`, and calls
  // visit(mines among its unknown neighbours, chance). Stops early if that returns false.
  void for_outcomes(Cell cell, Scene& after, Meter& meter, auto&& visit) const {
    for (int mines = 0; mines <= board.unknown_beside(cell); ++mines) {
      after.board = board;
      after.board.open(cell, mines);
      meter.spend(10 + board.size() / 64);
      if (!after.count(meter)) continue;
      if (!visit(mines, maths::exp(after.log_layouts() - log_layouts()))) return;
    }
  }
};

}  // namespace mssolve
