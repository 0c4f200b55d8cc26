#include "clicks/sweep.hpp"

#include <algorithm>
#include <bit>

#include "clicks/order.hpp"
#include "clicks/pruning.hpp"
#include "clicks/states.hpp"
#include "clicks/steps.hpp"
#include "support/util.hpp"

namespace mssolve::clicks {
namespace {

// The states after a step: the cheapest of each that the future could tell apart.
class Layer {
 public:
  Layer(const Step& step, std::size_t most) : step_(step), table_(std::bit_ceil(2 * most), kNone) {}

  void add(const State& raw) {
    const State state = settled(raw);
    std::uint64_t hash = scramble(state.done);
    for (const Links group : state.groups()) hash = scramble(hash + group);
    for (;; ++hash) {
      int& place = table_[hash & (table_.size() - 1)];
      if (place == kNone) {
        place = size_of(states_);
        states_.push_back(state);
        return;
      }
      if (State& twin = states_[place]; twin.done == state.done && twin.reach == state.reach) {
        if (state.cost < twin.cost) twin = state;
        return;
      }
    }
  }

  std::vector<State> take() { return std::move(states_); }

 private:
  // Pays for the lone numbers that can no longer be opened, and forgets what is past.
  [[nodiscard]] State settled(const State& raw) const {
    State state;
    state.done = raw.done & ~step_.last_items;
    state.cost = raw.cost + std::popcount(step_.lones & step_.last_items & ~raw.done);
    state.origin = raw.origin;
    for (Links group : raw.groups()) {
      group &= ~step_.last_links;
      for (Links openings = group & step_.openings; openings != 0; openings &= openings - 1) {
        group |= step_.joined[std::countr_zero(openings)];
      }
      if (group != 0) state.add_group(group);
    }
    std::ranges::sort(std::span(state.reach).first(state.size));
    return state;
  }

  const Step& step_;
  std::vector<int> table_;
  std::vector<State> states_;
};

State with_chord(const State& before, const Step& step) {
  State state;
  state.done = before.done | step.mines | step.lones;
  state.cost = before.cost + 2 + std::popcount(step.mines & ~before.done);  // a chord and a group
  state.origin = before.origin + 1;
  Links joined = step.reaches;
  for (const Links group : before.groups()) {
    if ((group & step.joins) == 0) {
      state.add_group(group);
    } else {
      joined |= group;
      --state.cost;
    }
  }
  state.add_group(joined);
  return state;
}

std::vector<State> advance(const std::vector<State>& states, const Step& step, Meter& meter) {
  constexpr Work kEachState = 20;
  Layer layer(step, 2 * states.size());
  for (int place = 0; place < size_of(states); ++place) {
    meter.spend(kEachState);
    State state = states[place];
    state.origin = 2 * place;
    for (Links openings = step.new_openings; openings != 0; openings &= openings - 1) {
      state.add_group(Links{1} << std::countr_zero(openings));
    }
    layer.add(state);
    layer.add(with_chord(state, step));
  }
  return layer.take();
}

// Costs leave out what no choice changes.
Choice sweep(const Problem& problem, Meter& meter) {
  constexpr Work kEachStep = 300;
  constexpr double kGrowth = 1.5;  // that is let pass before states are compared
  Steps steps(problem);
  std::vector<State> states(1);
  std::vector<std::vector<int>> origins(problem.chords.size());
  int fewest = 1;
  for (std::vector<int>& layer : origins) {
    meter.spend(kEachStep);
    const Step step = steps.next();
    states = advance(states, step, meter);
    if (size_of(states) > kGrowth * fewest) {
      drop_dominated(states, step, meter);
      fewest = size_of(states);
    }
    fewest = std::min(fewest, size_of(states));
    layer.resize(states.size());
    std::ranges::transform(states, layer.begin(), &State::origin);
  }
  Choice choice(origins.size());
  for (int at = size_of(origins) - 1, place = 0; at >= 0; --at) {  // one state is left at the end
    choice[at] = origins[at][place] % 2;
    place = origins[at][place] / 2;
  }
  return choice;
}

}  // namespace

Choice cheapest(const Problem& problem, Meter& meter) {
  const std::vector<int> useful = useful_chords(problem, meter);
  const Problem pruned = problem.with_only(useful);
  const std::vector<int> order = sweep_order(pruned, meter);
  const Choice found = sweep(pruned.with_only(order), meter);
  Choice choice(problem.chords.size());
  for (int at = 0; at < size_of(order); ++at) choice[useful[order[at]]] = found[at];
  return choice;
}

}  // namespace mssolve::clicks
