// What a sweep remembers of a partial choice, and when one such state can stand in for another.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "clicks/steps.hpp"
#include "support/meter.hpp"

namespace mssolve::clicks {

struct State {
  static constexpr int kMostGroups = 11;

  Items done = 0;  // the mines that are flagged, and the lone numbers that are opened
  int cost = 0;    // a group is paid for when it starts, and repaid when it joins another
  int origin = 0;  // twice the place of the state before, plus one if the chord was made
  int size = 0;
  std::array<Links, kMostGroups> reach{};  // for each group, the links that would join it

  [[nodiscard]] std::span<const Links> groups() const { return std::span(reach).first(size); }

  void add_group(Links links) {
    if (size == kMostGroups) throw TooHard();
    reach[size++] = links;
  }
};

// Drops each state that, whatever comes after `step`, ends no cheaper than one that is kept.
void drop_dominated(std::vector<State>& states, const Step& step, Meter& meter);

}  // namespace mssolve::clicks
