#include "counting/compiler.hpp"

#include <algorithm>
#include <bit>
#include <limits>

namespace mssolve {
namespace {

constexpr Key kOnes{0x1111111111111111U, 0x1111111111111111U};
constexpr Key kEights{0x8888888888888888U, 0x8888888888888888U};
constexpr Key kSevens{~kEights.low, ~kEights.high};
constexpr Range kNoMines{std::numeric_limits<int>::max(), 0};
constexpr Row kFewRows = 12;  // up to here a scan beats a hash table

Key field(int slot, int value) {
  const std::uint64_t bits = static_cast<std::uint64_t>(value) << (4U * (slot % 16U));
  return slot < 16 ? Key{bits, 0} : Key{0, bits};
}

// All four bits of each field that is not 0.
Key nonzero_fields(Key key) {
  const Key top = (key + kSevens) & kEights;
  return top | (top - (Key{top.low >> 3U, top.high >> 3U} & kOnes));
}

std::size_t hash(Key key, std::size_t buckets) {
  const std::uint64_t mixed = (key.low + key.high * 0xbf58476d1ce4e5b9U) * 0x9e3779b97f4a7c15U;
  return mixed >> (64 - std::countr_zero(buckets));
}

// Accepts the keys in which no clue has too many mines, or too few for its other cells to make up.
class Bounds {
 public:
  Bounds(Key need, Key uncovered) : over_(kSevens - need), enough_(kEights - need + uncovered) {}

  [[nodiscard]] bool allow(Key key) const {
    return (~(key + over_) & (key + enough_) & kEights) == kEights;
  }

 private:
  Key over_;
  Key enough_;
};

}  // namespace

Compiled Compiler::compile(const Frontier& frontier, std::int64_t most_steps, int patience,
                           Meter& meter) {
  frontier_ = &frontier;
  meter_ = &meter;
  most_steps_ = static_cast<std::size_t>(most_steps);
  circuit_.rows.assign(1, Range{});
  circuit_.leaves.clear();
  circuit_.steps.clear();
  roots_.clear();
  planner_.start(frontier);
  for (int component = 0; component < frontier.components(); ++component) {
    const Compiled result = add_component(frontier.component(component), patience);
    if (result != Compiled::Done) return result;
    meter.report(0.05, 0.5, component + 1, frontier.components());
  }
  multiply_roots();
  return Compiled::Done;
}

Compiler::Mark Compiler::mark() const {
  return {static_cast<Row>(circuit_.rows.size()), circuit_.leaves.size(), circuit_.steps.size()};
}

Compiled Compiler::add_component(std::span<const int> clues, int patience) {
  constexpr std::size_t kSweepStepsPerClue = 150;  // about what planning a tree costs
  constexpr std::size_t kLongestSweep = 150;
  const Mark start = mark();
  if (clues.size() <= kLongestSweep && planner_.plan_sweep(clues)) {
    const Compiled result =
        follow_plan(std::min(most_steps_, start.steps + kSweepStepsPerClue * clues.size()));
    if (result != Compiled::TooLarge) return result;
    circuit_.rows.resize(start.rows);
    circuit_.leaves.resize(start.leaves);
    circuit_.steps.resize(start.steps);
  }
  if (patience == 0 || !plan_web(clues, patience)) return Compiled::TooLarge;
  const Compiled result = follow_plan(most_steps_);
  if (result == Compiled::Done) prune_since(start, roots_.back());
  return result;
}

// Keeps looking for a better tree while the best one would cost more than the search has.
bool Compiler::plan_web(std::span<const int> clues, int patience) {
  constexpr double kStepsPerPlannedClue = 300;
  constexpr double kOverestimate = 300;  // many rows that the bound counts turn out infeasible
  constexpr double kHopeless = 1e4 * kOverestimate;
  constexpr int kFairTrial = 4;
  const double cost_of_attempt = kStepsPerPlannedClue * static_cast<double>(clues.size());
  double fewest = std::numeric_limits<double>::infinity();
  int best = 0;
  int attempt = 0;
  for (; attempt < patience && fewest > cost_of_attempt * attempt; ++attempt) {
    const double steps = planner_.plan_tree(clues, attempt, *meter_);
    if (steps < fewest) {
      fewest = steps;
      best = attempt;
    }
    if (attempt >= kFairTrial && fewest > kHopeless * static_cast<double>(most_steps_))
      return false;
  }
  if (fewest > kOverestimate * static_cast<double>(most_steps_)) return false;
  if (best != attempt - 1) planner_.plan_tree(clues, best, *meter_);
  return true;
}

Compiled Compiler::follow_plan(std::size_t most_steps) {
  const Plan& plan = planner_.plan();
  tables_.clear();
  keys_.clear();
  first_keyed_ = mark().rows;
  for (const int group : plan.groups) add_leaf(group);
  for (const auto [left, right] : plan.joins) {
    if (!add_join(tables_[left], tables_[right], most_steps)) return Compiled::TooLarge;
    if (tables_.back().first == tables_.back().last) break;
  }
  if (tables_.back().first == tables_.back().last) return Compiled::Contradiction;
  roots_.push_back(tables_.back().first);
  return Compiled::Done;
}

Row Compiler::add_row(Key key, Range mines) {
  keys_.push_back(key);
  circuit_.rows.push_back(mines);
  return static_cast<Row>(circuit_.rows.size() - 1);
}

void Compiler::add_step(Row out, Row left, Row right) {
  circuit_.steps.push_back({out, left, right});
  Range& mines = circuit_.rows[out];
  mines.low = std::min(mines.low, circuit_.rows[left].low + circuit_.rows[right].low);
  mines.high = std::max(mines.high, circuit_.rows[left].high + circuit_.rows[right].high);
}

void Compiler::add_leaf(int group) {
  const Group& members = frontier_->groups()[group];
  Table table;
  Key one_mine;
  Range possible{0, members.size};
  for (const int index : members.clues) {
    const Clue& clue = frontier_->clues()[index];
    const int slot = planner_.slot(index);
    one_mine = one_mine | field(slot, 1);
    table.room = table.room | field(slot, clue.room);
    table.need = table.need | field(slot, clue.need);
    possible.low = std::max(possible.low, clue.need - clue.room + members.size);
    possible.high = std::min(possible.high, clue.need);
  }
  const auto times = [&](int count) { return Key{one_mine.low * count, one_mine.high * count}; };
  table.covered = times(members.size);
  table.first = mark().rows;
  for (int mines = possible.low; mines <= possible.high; ++mines) {
    circuit_.leaves.push_back({add_row(times(mines), {mines, mines}), group, mines});
  }
  table.last = mark().rows;
  tables_.push_back(table);
}

// Finds or adds the row with this key, in the table that starts at `first`.
Row Compiler::row_for(Key key, Row first) {
  const Row end = mark().rows;
  if (end - first < kFewRows) {
    for (Row row = first; row < end; ++row) {
      if (key_of(row) == key) return row;
    }
    lookup_.clear();
    return add_row(key, kNoMines);
  }
  const auto place_of = [&](Key sought) -> Row& {
    std::size_t at = hash(sought, lookup_.size());
    while (lookup_[at] != 0 && key_of(lookup_[at]) != sought) at = (at + 1) & (lookup_.size() - 1);
    return lookup_[at];
  };
  if (const std::size_t rows = end - first; lookup_.size() < 2 * rows) {
    lookup_.assign(std::bit_ceil(6 * rows), 0);
    for (Row row = first; row < end; ++row) place_of(key_of(row)) = row;
  }
  Row& place = place_of(key);
  if (place == 0) place = add_row(key, kNoMines);
  return place;
}

bool Compiler::add_join(Table left, Table right, std::size_t most_steps) {
  if (left.last - left.first < right.last - right.first) std::swap(left, right);
  const Key covered = left.covered + right.covered;
  const Key room = left.room | right.room;
  const Key need = left.need | right.need;
  const Key open = nonzero_fields(room - covered);
  const Bounds bounds(need, room - covered);
  const Row first = mark().rows;
  const Row right_rows = right.last - right.first;
  const auto combine = [&](Row a, Row b) {
    const Key key = key_of(a) + key_of(b);
    if (bounds.allow(key)) add_step(row_for(key & open, first), a, b);
  };

  // A large right side is indexed by what it gives to the clues that close here.
  const bool indexed = right_rows >= kFewRows;
  if (indexed) {
    bucket_.assign(std::bit_ceil(2 * right_rows), 0);
    chain_.resize(right_rows);
    for (Row b = right.first; b < right.last; ++b) {
      chain_[b - right.first] = std::exchange(bucket_[hash(key_of(b) & ~open, bucket_.size())], b);
    }
  }
  for (Row a = left.first; a < left.last; ++a) {
    Row tried = 1;
    if (indexed) {
      const Key missing = (need - key_of(a)) & ~open;
      for (Row b = bucket_[hash(missing, bucket_.size())]; b != 0; b = chain_[b - right.first]) {
        combine(a, b);
        ++tried;
      }
    } else {
      for (Row b = right.first; b < right.last; ++b) combine(a, b);
      tried += right_rows;
    }
    meter_->spend(tried);
    if (circuit_.steps.size() > most_steps) return false;
  }
  tables_.push_back({covered & open, room & open, need & open, first, mark().rows});
  return true;
}

void Compiler::prune_since(Mark mark, Row& root) {
  if (root < mark.rows) return;
  auto& [rows, leaves, steps, whole] = circuit_;
  renamed_.assign(rows.size() - mark.rows, 0);
  const auto name = [&](Row row) -> Row& { return renamed_[row - mark.rows]; };
  name(root) = 1;
  for (std::size_t at = steps.size(); at-- > mark.steps;) {
    if (name(steps[at].out) != 0) name(steps[at].left) = name(steps[at].right) = 1;
  }
  Row kept = mark.rows;
  for (Row row = mark.rows; row < rows.size(); ++row) {
    if (name(row) == 0) continue;
    rows[kept] = rows[row];
    name(row) = kept++;
  }
  rows.resize(kept);
  std::size_t end = mark.leaves;
  for (const auto [row, group, mines] : std::span(leaves).subspan(mark.leaves)) {
    if (name(row) != 0) leaves[end++] = {name(row), group, mines};
  }
  leaves.resize(end);
  end = mark.steps;
  for (const auto [out, left, right] : std::span(steps).subspan(mark.steps)) {
    if (name(out) != 0) steps[end++] = {name(out), name(left), name(right)};
  }
  steps.resize(end);
  root = name(root);
}

// Pairs the components off as in a tournament, which keeps most products short.
void Compiler::multiply_roots() {
  for (std::size_t next = 0; next + 1 < roots_.size(); next += 2) {
    const Row product = add_row({}, kNoMines);
    add_step(product, roots_[next], roots_[next + 1]);
    roots_.push_back(product);
  }
  circuit_.root = roots_.empty() ? Circuit::kEmpty : roots_.back();
}

}  // namespace mssolve
