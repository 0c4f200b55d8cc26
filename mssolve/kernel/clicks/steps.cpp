#include "clicks/steps.hpp"

#include <algorithm>
#include <bit>
#include <limits>

#include "support/meter.hpp"
#include "support/util.hpp"

namespace mssolve::clicks {
namespace {

// The bit of a thing, which takes a free one if it has none.
template <class Bits>
Bits claim(int& bit, Bits& taken) {
  if (bit == kNone) {
    bit = std::countr_one(taken);
    if (bit == std::numeric_limits<Bits>::digits) throw TooHard();
    taken |= Bits{1} << bit;
  }
  return Bits{1} << bit;
}

}  // namespace

Steps::Steps(const Problem& problem)
    : problem_(problem),
      mines_(problem.mines),
      lones_(problem.lones),
      openings_(problem.openings),
      chords_(problem.chords.size()) {
  for (int at = 0; at < size_of(chords_); ++at) {
    for (const int mine : problem.chords[at].mines) mines_[mine].last = at;
    for (const int lone : problem.chords[at].lones) lones_[lone].last = at;
    for (const int opening : problem.chords[at].openings) openings_[opening].last = at;
  }
}

Step Steps::next() {
  const Chord& chord = problem_.chords[now_];
  Step step;
  const auto claim_item = [&](Span& item) {
    const Items bit = claim(item.bit, items_);
    if (item.last == now_) step.last_items |= bit;
    return bit;
  };
  for (const int mine : chord.mines) step.mines |= claim_item(mines_[mine]);
  for (const int lone : chord.lones) step.lones |= claim_item(lones_[lone]);
  step.joins = step.last_links = claim(chords_[now_].bit, links_);
  for (const int name : chord.openings) {
    Span& opening = openings_[name];
    const bool is_new = opening.bit == kNone;
    const Links bit = claim(opening.bit, links_);
    step.joins |= bit;
    if (is_new) step.new_openings |= bit;
    if (opening.last == now_) step.last_links |= bit;
  }
  for (const int later : chord.touching) {
    if (later < now_) continue;
    if (chords_[later].bit == kNone) waiting_.push_back(later);
    step.reaches |= claim(chords_[later].bit, links_);
  }
  items_ &= ~step.last_items;
  links_ &= ~step.last_links;
  std::erase(waiting_, now_);
  describe_future(step);
  ++now_;
  return step;
}

void Steps::describe_future(Step& step) const {
  for (const int index : waiting_) {
    const Chord& chord = problem_.chords[index];
    const int own = chords_[index].bit;
    for (const int other : chord.touching) {
      if (other > now_ && chords_[other].bit != kNone) {
        step.joined[own] |= Links{1} << chords_[other].bit;
      }
    }
    for (const int lone : chord.lones) {
      if (const int bit = lones_[lone].bit; bit != kNone) {
        step.open_lones |= Items{1} << bit;
        step.openers[bit] |= Links{1} << own;
      }
    }
    for (const int opening : chord.openings) {
      if (const int bit = openings_[opening].bit; bit != kNone) {
        step.openings |= Links{1} << bit;
        step.joined[bit] |= Links{1} << own;
      }
    }
  }
  for (Links openings = step.openings; openings != 0; openings &= openings - 1) {
    const int opening = std::countr_zero(openings);
    const Links group = step.joined[opening] | Links{1} << opening;
    for (Links rim = step.joined[opening]; rim != 0; rim &= rim - 1) {
      step.joined[std::countr_zero(rim)] |= group & ~(Links{1} << std::countr_zero(rim));
    }
  }
}

}  // namespace mssolve::clicks
