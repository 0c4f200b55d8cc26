// The exact counter: clues to groups, groups to a circuit, and the circuit to probabilities.
#pragma once

#include "counting/compiler.hpp"
#include "counting/polynomial.hpp"

namespace mssolve {

class Counter {
 public:
  // Returns false if no layout fits. Throws TooHard. May mark proved cells on the board.
  bool count(Board& board, Meter& meter);

  // Marks every cell that the numbers prove without the total. Returns false if they conflict.
  bool prove(Board& board, Meter& meter);

  // Marks on the board the cells that the last count proved.
  void settle(Board& board) const;

  [[nodiscard]] const Frontier& frontier() const { return frontier_; }
  [[nodiscard]] const Tally& tally() const { return tally_; }
  [[nodiscard]] int sea() const { return sea_; }

  // Of a cell that was unknown in the last count.
  [[nodiscard]] const Odds& odds(Cell cell) const {
    const int group = frontier_.group_of(cell);
    return group == kSea ? tally_.sea : tally_.groups[group];
  }

 private:
  bool compile(Board& board, Meter& meter);

  Frontier frontier_;
  Compiler compiler_;
  Polynomials polynomials_;
  Tally tally_;
  int sea_ = 0;
};

}  // namespace mssolve
