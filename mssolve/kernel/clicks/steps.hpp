// A sweep decides the chords in turn. A step says what one turn involves.
//
// The past bears on the future only through what lies between them. Each such thing has a bit for
// as long as it does: an *item* is a mine or a lone number, and a *link* is an opening or a chord
// yet to be decided.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "clicks/problem.hpp"

namespace mssolve::clicks {

using Items = std::uint64_t;
using Links = std::uint32_t;

struct Step {
  Items mines = 0;
  Items lones = 0;
  Links joins = 0;    // the chord itself and its openings
  Links reaches = 0;  // the later chords that it touches
  Links new_openings = 0;
  Items last_items = 0;  // on which no later chord bears
  Links last_links = 0;

  // After the step:
  Items open_lones = 0;
  Links openings = 0;
  std::array<Links, 32> joined{};   // the links that are in one group with this one, if chosen
  std::array<Links, 64> openers{};  // the links that would open this lone number
};

class Steps {
 public:
  explicit Steps(const Problem& problem);

  // Throws TooHard if there are too few bits.
  Step next();

 private:
  struct Span {
    int last = kNone;  // the last chord that bears on it
    int bit = kNone;
  };

  void describe_future(Step& step) const;

  const Problem& problem_;
  std::vector<Span> mines_, lones_, openings_, chords_;
  std::vector<int> waiting_;  // the chords that have a bit
  Items items_ = 0;
  Links links_ = 0;
  int now_ = 0;
};

}  // namespace mssolve::clicks
