// The cells round a few options, with their state in each of a batch of sampled layouts.
#pragma once

#include <span>
#include <vector>

#include "thrift/options.hpp"

namespace mssolve::thrift {

// A byte for each layout. Work on them has no branches, so that the compiler vectorises it.
constexpr int kLanes = 32;
using Byte = std::uint8_t;
struct alignas(kLanes) Lanes : std::array<Byte, kLanes> {};

constexpr int kClick = 12;  // one click, or one 3BV, in a byte

// What is true or false is all ones or none. Sums that may be negative wrap round.
struct Square {
  static constexpr Byte kHidesMine = 1, kHidesSafe = 2;

  Lanes mine, zero;
  Lanes bbbv;  // that it holds
  Lanes whim;  // a little chance in the rating of a click here

  Lanes covered;  // and without a flag
  Lanes hides;    // 0 once it is proved
  Lanes spills;   // it opens the cells beside it, as a zero or a chord
  Lanes solved;   // its number decides them
  Lanes doubt;    // what they hide
  Lanes net;      // what it seems to add to a chord
  Lanes premium;  // of a chord here
};

class Stage {
 public:
  static constexpr int kBatches = 64 * Mask::kWords / kLanes;
  static constexpr int kReach = 3;  // from an option to a click, and from the first to any other

  struct Part {
    Place at = 0;
    State state = State::Outside;
    Square* square = nullptr;
    std::array<const Square*, kMostNeighbours> beside{};
    Byte if_mine = 0, if_safe = 0, if_unknown = 0;  // its `net`, as a player would reckon it
  };
  // Two numbers side by side, and the three cells that only each of them sees.
  struct Pair {
    const Square *first, *second;
    std::array<Square*, 6> ends;
  };

  Stage(const Outlook& outlook, std::span<const Option> options);
  Stage(const Stage&) = delete;
  Stage& operator=(const Stage&) = delete;

  void deal(int batch);
  void reset();  // to the position

  std::vector<Part> clickable;  // fewer than 255
  std::vector<Part> covered, unknown;
  std::vector<Part> clues;  // the clickable ones that are unknown, or beside one that is
  std::vector<Pair> pairs;

 private:
  [[nodiscard]] Square* square_at(Place at) { return &squares_[number_of_[at]]; }
  [[nodiscard]] Part part_at(Place at);
  void pair_clues();

  const Outlook& outlook_;
  std::vector<int> number_of_;   // by place
  std::vector<Square> squares_;  // the first stays empty, and stands for all that are left out
};

}  // namespace mssolve::thrift
