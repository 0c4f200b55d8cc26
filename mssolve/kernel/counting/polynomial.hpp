// Weighs a circuit with a polynomial in each row: its layouts, counted by their number of mines.
//
// Nothing is subtracted and nothing underflows, so a weight is 0 only if no layout has it.
#pragma once

#include <vector>

#include "board/frontier.hpp"
#include "counting/circuit.hpp"
#include "counting/odds.hpp"
#include "support/meter.hpp"

namespace mssolve {

class Polynomials {
 public:
  // Lays out the rows. Returns false if the total is out of the frontier's reach.
  bool prepare(const Circuit& circuit, Total total);

  [[nodiscard]] double cost(const Circuit& circuit) const;  // in multiplications

  // Returns false if no layout has the total.
  bool weigh(const Circuit& circuit, const Frontier& frontier, Total total, Meter& meter,
             Tally& tally);

 private:
  struct Terms {
    Range mines;
    std::int64_t origin = 0;  // the term for m mines is at origin + m
  };

  template <class Number>
  bool weigh_in(std::vector<Number>& store, const Circuit& circuit, const Frontier& frontier,
                Total total, Meter& meter, Tally& tally) const;

  std::vector<Terms> terms_;
  std::int64_t size_ = 0;
  std::vector<double> store_;
};

}  // namespace mssolve
