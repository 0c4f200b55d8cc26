// Turns a frontier into a circuit, by carrying out a plan for each component.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "counting/circuit.hpp"
#include "counting/plan.hpp"

namespace mssolve {

// Four bits for each slot. No field ever carries into the next, so all are added at once.
struct Key {
  std::uint64_t low = 0;
  std::uint64_t high = 0;

  friend Key operator+(Key a, Key b) { return {a.low + b.low, a.high + b.high}; }
  friend Key operator-(Key a, Key b) { return {a.low - b.low, a.high - b.high}; }
  friend Key operator&(Key a, Key b) { return {a.low & b.low, a.high & b.high}; }
  friend Key operator|(Key a, Key b) { return {a.low | b.low, a.high | b.high}; }
  friend Key operator~(Key a) { return {~a.low, ~a.high}; }
  friend bool operator==(Key a, Key b) { return ((a.low ^ b.low) | (a.high ^ b.high)) == 0; }
};

enum class Compiled : std::uint8_t { Done, Contradiction, TooLarge };

class Compiler {
 public:
  // `most_steps` bounds the memory. `patience` is the number of tree plans to try on a hard web.
  Compiled compile(const Frontier& frontier, std::int64_t most_steps, int patience, Meter& meter);

  // Drops whatever is part of no whole layout. The leaves that stay are those that can happen.
  void prune() { prune_since({1, 0, 0}, circuit_.root); }

  [[nodiscard]] const Circuit& circuit() const { return circuit_; }

 private:
  struct Table {
    Key covered;  // for each open clue: its cells in this table,
    Key room;     // all of its cells,
    Key need;     // and its mines
    Row first = 0;
    Row last = 0;
  };
  struct Mark {
    Row rows;
    std::size_t leaves;
    std::size_t steps;
  };

  Compiled add_component(std::span<const int> clues, int patience);
  bool plan_web(std::span<const int> clues, int patience);
  Compiled follow_plan(std::size_t most_steps);
  void add_leaf(int group);
  bool add_join(Table left, Table right, std::size_t most_steps);
  void add_step(Row out, Row left, Row right);
  Row add_row(Key key, Range mines);
  Row row_for(Key key, Row first);
  void prune_since(Mark mark, Row& root);
  void multiply_roots();

  [[nodiscard]] Mark mark() const;
  [[nodiscard]] Key key_of(Row row) const { return keys_[row - first_keyed_]; }

  const Frontier* frontier_ = nullptr;
  Meter* meter_ = nullptr;
  std::size_t most_steps_ = 0;
  Planner planner_;
  Circuit circuit_;
  std::vector<Row> roots_;
  std::vector<Table> tables_;
  std::vector<Key> keys_;  // of the current component's rows
  Row first_keyed_ = 0;
  std::vector<Row> lookup_;  // a hash table of the rows of the join in hand
  std::vector<Row> bucket_;  // a chained hash table of its smaller input
  std::vector<Row> chain_;
  std::vector<Row> renamed_;
};

}  // namespace mssolve
