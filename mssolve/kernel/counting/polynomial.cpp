#include "counting/polynomial.hpp"

#include <algorithm>
#include <bit>

#include "counting/wide.hpp"
#include "support/maths.hpp"

namespace mssolve {
namespace {

constexpr std::int64_t kMostTerms = 30'000'000;  // about a gigabyte

double log_factorial(int n) {
  static const auto kSmall = [] {
    std::array<double, 1024> logs{};
    for (int at = 0; at < size_of(logs); ++at) logs[at] = maths::log_factorial(at);
    return logs;
  }();
  return n < size_of(kSmall) ? kSmall[n] : maths::log_factorial(n);
}

double log_choose(int n, int k) {
  return log_factorial(n) - log_factorial(k) - log_factorial(n - k);
}

}  // namespace

bool Polynomials::prepare(const Circuit& circuit, Total total) {
  // A row cannot stray further from its own extremes than the whole frontier may from its.
  const int above_fewest = total.mines - circuit.rows[circuit.root].low;
  const int below_most = circuit.rows[circuit.root].high - (total.mines - total.sea);
  if (above_fewest < 0 || below_most < 0) return false;
  terms_.resize(circuit.rows.size());
  size_ = 0;
  for (std::size_t row = 0; row < terms_.size(); ++row) {
    const auto [fewest, most] = circuit.rows[row];
    const Range mines{std::max(fewest, most - below_most), std::min(most, fewest + above_fewest)};
    terms_[row] = {mines, size_ - mines.low};
    size_ += std::max(mines.width(), 0);
  }
  return true;
}

double Polynomials::cost(const Circuit& circuit) const {
  double cost = 0;
  for (const auto& step : circuit.steps) {
    cost += static_cast<double>(terms_[step.left].mines.width()) * terms_[step.right].mines.width();
  }
  return cost;
}

bool Polynomials::weigh(const Circuit& circuit, const Frontier& frontier, Total total, Meter& meter,
                        Tally& tally) {
  if (size_ > kMostTerms) throw TooHard();
  // A frontier cell at most doubles a count, and a mine scales the sea's by at most the sea's size.
  constexpr int kBitsInDouble = 1000;
  const int bits = size_of(frontier.cells()) +
                   terms_[circuit.root].mines.width() *
                       static_cast<int>(std::bit_width(static_cast<unsigned>(total.sea)));
  if (bits < kBitsInDouble) return weigh_in(store_, circuit, frontier, total, meter, tally);
  std::vector<Wide> store;
  return weigh_in(store, circuit, frontier, total, meter, tally);
}

// `inner` counts a row's own layouts; `outer` counts the ways to complete one to the whole board.
template <class Number>
bool Polynomials::weigh_in(std::vector<Number>& store, const Circuit& circuit,
                           const Frontier& frontier, Total total, Meter& meter,
                           Tally& tally) const {
  store.assign(2 * size_, Number());
  Number* const inner = store.data();
  Number* const outer = store.data() + size_;
  const auto for_products = [&](const Circuit::Step& step, auto&& visit) {
    const Terms out = terms_[step.out];
    const Terms left = terms_[step.left];
    const Terms right = terms_[step.right];
    for (int r = right.mines.low; r <= right.mines.high; ++r) {
      const int last = std::min(left.mines.high, out.mines.high - r);
      for (int l = std::max(left.mines.low, out.mines.low - r); l <= last; ++l) {
        visit(out.origin + l + r, left.origin + l, right.origin + r);
      }
      meter.spend(1 + left.mines.width() / 4);
    }
  };

  inner[0] = Number(1);
  for (const auto [row, group, mines] : circuit.leaves) {
    inner[terms_[row].origin + mines] = Number(choose(frontier.groups()[group].size, mines));
  }
  for (const auto& step : circuit.steps) {
    for_products(
        step, [&](auto out, auto left, auto right) { inner[out] += inner[left] * inner[right]; });
  }

  const Terms root = terms_[circuit.root];
  Number layouts{};
  Number ways(1);  // to fill the sea, relative to the first case
  for (int mines = root.mines.low; mines <= root.mines.high; ++mines) {
    outer[root.origin + mines] = ways;
    layouts += ways * inner[root.origin + mines];
    const int in_sea = total.mines - mines;
    ways = ways * Number(static_cast<double>(in_sea) / (total.sea - in_sea + 1));
  }
  if (is_zero(layouts)) return false;
  tally.log_layouts = log_of(layouts) + log_choose(total.sea, total.mines - root.mines.low);

  for (auto step = circuit.steps.rbegin(); step != circuit.steps.rend(); ++step) {
    for_products(*step, [&](auto out, auto left, auto right) {
      outer[left] += outer[out] * inner[right];
      outer[right] += outer[out] * inner[left];
    });
  }

  const auto record = [&](Odds& odds, std::int64_t term, int mines, int size) {
    const Number weight = inner[term] * outer[term];
    if (is_zero(weight)) return;
    odds.allow(mines, size);
    odds.add(mines, size, ratio(weight, layouts));
  };
  tally.groups.assign(frontier.groups().size(), Odds{});
  tally.sea = {};
  for (const auto [row, group, mines] : circuit.leaves) {
    record(tally.groups[group], terms_[row].origin + mines, mines, frontier.groups()[group].size);
  }
  for (int mines = root.mines.low; mines <= root.mines.high && total.sea > 0; ++mines) {
    record(tally.sea, root.origin + mines, total.mines - mines, total.sea);
  }
  return true;
}

}  // namespace mssolve
