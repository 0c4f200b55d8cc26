#include "counting/reach.hpp"

#include <algorithm>
#include <vector>

namespace mssolve {
namespace {

// A set of integers that holds `low` and `high`, and whose neighbours are at most `gap` apart.
struct Reach {
  int low = 0;
  int high = -1;
  int gap = 1;

  [[nodiscard]] bool empty() const { return high < low; }
  [[nodiscard]] bool may_hold(int value) const { return low <= value && value <= high; }
  [[nodiscard]] bool holds(int value) const {
    return may_hold(value) && (gap == 1 || value == low || value == high);
  }

  // Every sum of one member of each. Either set's span bridges the other's gaps.
  friend Reach operator+(Reach a, Reach b) {
    if (a.empty() || b.empty()) return {};
    return {a.low + b.low, a.high + b.high,
            std::min(std::max(a.gap, b.gap - (a.high - a.low)),
                     std::max(b.gap, a.gap - (b.high - b.low)))};
  }

  void include(Reach other) {
    if (other.empty()) return;
    if (empty() || (other.low <= low && high <= other.high)) std::swap(*this, other);
    if (other.empty() || (low <= other.low && other.high <= high)) return;
    gap = std::max({gap, other.gap, other.low - high, low - other.high});
    low = std::min(low, other.low);
    high = std::max(high, other.high);
  }
};

}  // namespace

bool settle_certainty(const Circuit& circuit, const Frontier& frontier, Total total, double noise,
                      Tally& tally) {
  std::vector<Reach> inner(circuit.rows.size());
  std::vector<Reach> outer(circuit.rows.size());
  inner[Circuit::kEmpty] = {0, 0};
  for (const auto& leaf : circuit.leaves) inner[leaf.row] = {leaf.mines, leaf.mines};
  for (const auto [out, left, right] : circuit.steps)
    inner[out].include(inner[left] + inner[right]);
  outer[circuit.root] = {0, total.sea};
  for (auto step = circuit.steps.rbegin(); step != circuit.steps.rend(); ++step) {
    outer[step->left].include(outer[step->out] + inner[step->right]);
    outer[step->right].include(outer[step->out] + inner[step->left]);
  }

  // The sea's entry comes after the groups'.
  std::vector<Odds> proved(tally.groups.size() + 1);
  std::vector<Odds> conceivable(proved.size());
  const auto record = [&](std::size_t entry, int mines, int size, Reach totals) {
    if (totals.holds(total.mines)) proved[entry].allow(mines, size);
    if (totals.may_hold(total.mines)) conceivable[entry].allow(mines, size);
  };
  for (const auto [row, group, mines] : circuit.leaves) {
    record(group, mines, frontier.groups()[group].size, inner[row] + outer[row]);
  }
  for (const int mines : {0, 1}) {
    record(tally.groups.size(), mines, 1,
           inner[circuit.root] + Reach{mines, mines + total.sea - 1});
  }

  for (std::size_t entry = 0; entry < proved.size(); ++entry) {
    Odds& odds = entry < tally.groups.size() ? tally.groups[entry] : tally.sea;
    odds.can_be_mine = conceivable[entry].can_be_mine;
    odds.can_be_safe = conceivable[entry].can_be_safe;
    if (odds.can_be_mine && !proved[entry].can_be_mine && odds.mine < noise) return false;
    if (odds.can_be_safe && !proved[entry].can_be_safe && 1 - odds.mine < noise) return false;
  }
  return true;
}

}  // namespace mssolve
