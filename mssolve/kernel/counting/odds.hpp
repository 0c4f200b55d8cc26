// The result of a count.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

namespace mssolve {

// The same for every cell of a group, or of the sea.
struct Odds {
  double mine = 0;
  double split = 0;  // the chance that one given cell is a mine and another given one is not
  bool can_be_mine = false;
  bool can_be_safe = false;

  // Adds the case that `mines` of the `size` cells are mines.
  void add(int mines, int size, double chance) {
    const double share = chance * mines / size;
    mine += share;
    if (size > 1) split += share * (size - mines) / (size - 1);
  }

  void allow(int mines, int size) {
    can_be_mine = can_be_mine || mines > 0;
    can_be_safe = can_be_safe || mines < size;
  }

  // Makes 0 and 1 mean "proved", whatever rounding did.
  void round_off() {
    constexpr double kLeast = std::numeric_limits<double>::min();
    constexpr double kMost = 1 - std::numeric_limits<double>::epsilon() / 2;
    if (decided()) {
      mine = can_be_mine ? 1 : 0;
    } else {
      mine = std::clamp(mine, kLeast, kMost);
    }
  }

  [[nodiscard]] bool decided() const { return !can_be_mine || !can_be_safe; }
};

struct Tally {
  std::vector<Odds> groups;
  Odds sea;
  double log_layouts = 0;
};

// What ties the components together: `mines` lie in the frontier and in `sea` other cells.
struct Total {
  int mines = 0;
  int sea = 0;
};

}  // namespace mssolve
