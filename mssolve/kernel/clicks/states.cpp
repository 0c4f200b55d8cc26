#include "clicks/states.hpp"

#include <algorithm>
#include <bit>
#include <tuple>

#include "support/util.hpp"

namespace mssolve::clicks {
namespace {

// Takes from `links` some of `among` that would all be in one group, so that one click mends them.
void take_clique(Links& links, Links among, const Step& step) {
  while (among != 0) {
    const int link = std::countr_zero(among);
    links &= ~(Links{1} << link);
    among &= step.joined[link];
  }
}

// Whether `cheaper` stays so in every future. Each item that only `other` has done may cost it a
// click, and so may each set of links that only a group of `other` reaches.
bool dominates(const State& cheaper, const State& other, const Step& step) {
  const Items lacking = other.done & ~cheaper.done;
  int lead = other.cost - cheaper.cost - std::popcount(lacking);
  Items lones = lacking & step.open_lones;
  State unused = cheaper, unmatched;
  const std::span spare = std::span(unused.reach).first(unused.size);
  for (const Links group : other.groups()) {
    const auto match = std::ranges::find_if(spare, [&](Links own) { return (group & ~own) == 0; });
    if (match == spare.end()) {
      unmatched.add_group(group);
    } else {
      *match = 0;
    }
  }
  for (Links rest : unmatched.groups()) {
    for (Links& own : spare) {
      if ((rest & own) != 0) rest &= ~own, own = 0;
    }
    // If a chord beside a lone number is made, the click allowed for that number is free.
    for (Items left = lones; left != 0 && rest != 0; left &= left - 1) {
      const int lone = std::countr_zero(left);
      if ((rest & step.openers[lone]) == 0) continue;
      take_clique(rest, rest & step.openers[lone], step);
      lones &= ~(Items{1} << lone);
    }
    for (const Links own : cheaper.groups()) {
      if (const Links both = rest & own; (both & (both - 1)) != 0) rest &= ~both, --lead;
    }
    for (; rest != 0 && lead >= 0; --lead) take_clique(rest, rest, step);
    if (lead < 0) return false;
  }
  return lead >= 0;
}

// Up to 64 states of one cost, with a bit for each, so that all are compared with another at once.
class Block {
 public:
  Block(int first, int cost) : first_(first), cost_(cost) {}

  [[nodiscard]] int first() const { return first_; }
  [[nodiscard]] bool takes(const State& state) const { return size_ < 64 && state.cost == cost_; }

  void add(const State& state) {
    for (Items items = state.done; items != 0; items &= items - 1) {
      done_[std::countr_zero(items)] |= std::uint64_t{1} << size_;
    }
    members_ |= std::uint64_t{1} << size_++;
  }

  // The members whose lead in cost is at least the number of the state's items that they lack.
  [[nodiscard]] std::uint64_t rivals(const State& state, Work& work) const {
    const int lead = state.cost - cost_;
    if (lead >= kLongLead) return members_;
    std::array<std::uint64_t, kLongLead> lack_at_most{};
    lack_at_most.fill(members_);
    for (Items items = state.done; items != 0 && lack_at_most[lead] != 0; items &= items - 1) {
      const std::uint64_t have = done_[std::countr_zero(items)];
      for (int n = lead; n > 0; --n) {
        lack_at_most[n] = (lack_at_most[n] & have) | lack_at_most[n - 1];
      }
      lack_at_most[0] &= have;
    }
    work += 4 + 4 * lead;
    return lack_at_most[lead];
  }

 private:
  static constexpr int kLongLead = 12;

  std::array<std::uint64_t, 64> done_{};
  std::uint64_t members_ = 0;
  int first_;
  int cost_;
  int size_ = 0;
};

// A state comes before those that it might dominate, and beside those that are like it.
std::vector<int> best_first(const std::vector<State>& states) {
  std::vector<std::tuple<int, Items, int, int>> keys;
  keys.reserve(states.size());
  for (const State& state : states) {
    int reach = state.size;
    for (const Links group : state.groups()) reach += std::popcount(group);
    keys.emplace_back(state.cost, ~state.done, -reach, size_of(keys));
  }
  std::ranges::sort(keys);
  std::vector<int> order(keys.size());
  std::ranges::transform(keys, order.begin(), [](const auto& key) { return std::get<3>(key); });
  return order;
}

}  // namespace

void drop_dominated(std::vector<State>& states, const Step& step, Meter& meter) {
  constexpr Work kSorting = 20, kComparing = 6;
  std::vector<State> kept;
  std::vector<Block> blocks;
  for (const int index : best_first(states)) {
    const State& state = states[index];
    Work work = kSorting;
    const bool is_dominated = std::any_of(blocks.rbegin(), blocks.rend(), [&](const Block& block) {
      for (std::uint64_t rivals = block.rivals(state, work); rivals != 0; rivals &= rivals - 1) {
        work += kComparing;
        if (dominates(kept[block.first() + std::countr_zero(rivals)], state, step)) return true;
      }
      return false;
    });
    meter.spend(work);
    if (is_dominated) continue;
    if (blocks.empty() || !blocks.back().takes(state))
      blocks.emplace_back(size_of(kept), state.cost);
    blocks.back().add(state);
    kept.push_back(state);
  }
  states = std::move(kept);
}

}  // namespace mssolve::clicks
