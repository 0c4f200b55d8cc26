#include "clicks/bands.hpp"

#include <algorithm>
#include <map>

#include "clicks/sweep.hpp"
#include "support/util.hpp"

namespace mssolve::clicks {
namespace {

using Band = std::vector<int>;  // of chords, in order
using Axis = int Chord::*;

int extent(const Problem& problem, Axis axis) {
  int end = 1;
  for (const Chord& chord : problem.chords) end = std::max(end, chord.*axis + 1);
  return end;
}

// Bands that are `width` rows or columns wide, but for the first, which is `shift` narrower.
std::vector<Band> cut(const Problem& problem, Axis axis, int width, int shift) {
  std::vector<Band> bands((extent(problem, axis) + shift + width - 1) / width);
  for (int chord = 0; chord < size_of(problem.chords); ++chord) {
    bands[(problem.chords[chord].*axis + shift) / width].push_back(chord);
  }
  return bands;
}

// Numbers from 0 the things of one kind that the chords name, and returns how many there are.
int renumber(Problem& part, std::vector<int> Chord::* kind) {
  std::map<int, int> numbers;
  for (Chord& chord : part.chords) {
    for (int& name : chord.*kind) {
      if (name != kNone) name = numbers.try_emplace(name, size_of(numbers)).first->second;
    }
    chord.*kind = sorted_set(chord.*kind);
  }
  return size_of(numbers);
}

// A band, and what the chords outside it bear on.
struct Part {
  Part(const Problem& whole, const Band& band)
      : problem(whole.with_only(band)),
        is_inside(whole.chords.size()),
        is_free_mine(whole.mines),
        is_free_lone(whole.lones) {
    for (const int chord : band) is_inside[chord] = 1;
  }

  Problem finish() {
    for (Chord& chord : problem.chords) {
      std::erase_if(chord.mines, [&](int mine) { return is_free_mine[mine]; });
      std::erase_if(chord.lones, [&](int lone) { return is_free_lone[lone]; });
    }
    problem.mines = renumber(problem, &Chord::mines);
    problem.lones = renumber(problem, &Chord::lones);
    problem.openings = renumber(problem, &Chord::openings);
    return std::move(problem);
  }

  Problem problem;
  Choice is_inside, is_free_mine, is_free_lone;
};

// The band, with the choice outside it held. Each group out there acts as an opening.
Problem given_the_rest(const Problem& whole, const Band& band, Choice choice) {
  Part part(whole, band);
  for (const int chord : band) choice[chord] = 0;
  for (int chord = 0; chord < size_of(choice); ++chord) {
    if (!choice[chord]) continue;
    for (const int mine : whole.chords[chord].mines) part.is_free_mine[mine] = 1;
    for (const int lone : whole.chords[chord].lones) part.is_free_lone[lone] = 1;
  }
  const std::vector<int> group = whole.groups(choice);
  for (int at = 0; at < size_of(band); ++at) {
    std::vector<int>& openings = part.problem.chords[at].openings;
    for (int& opening : openings) opening = group[opening];
    for (const int other : whole.chords[band[at]].touching) {
      if (choice[other]) openings.push_back(group[whole.openings + other]);
    }
  }
  return part.finish();
}

// The band's share of the cost, if the rest does it every favour: a lone number or a group that
// might reach outside is free. A mine is paid for by the first band beside it, and then `is_paid`.
int least_share(const Problem& whole, const Band& band, Choice& is_paid, Meter& meter) {
  Part part(whole, band);
  part.is_free_mine = is_paid;
  Choice leads_out(whole.openings);
  for (int chord = 0; chord < size_of(whole.chords); ++chord) {
    if (part.is_inside[chord]) {
      for (const int mine : whole.chords[chord].mines) is_paid[mine] = 1;
    } else {
      for (const int lone : whole.chords[chord].lones) part.is_free_lone[lone] = 1;
      for (const int opening : whole.chords[chord].openings) leads_out[opening] = 1;
    }
  }
  const int outside = whole.openings;  // one more opening stands for all that is out there
  bool has_outside = false;
  for (int at = 0; at < size_of(band); ++at) {
    std::vector<int>& openings = part.problem.chords[at].openings;
    std::ranges::replace_if(openings, [&](int opening) { return leads_out[opening]; }, outside);
    if (part.problem.chords[at].touching.size() < whole.chords[band[at]].touching.size()) {
      openings.push_back(outside);
    }
    has_outside = has_outside || std::ranges::count(openings, outside) > 0;
  }
  const Problem relaxed = part.finish();
  return relaxed.cost(cheapest(relaxed, meter)) - (has_outside ? 1 : 0);
}

// The lone numbers and openings that take a click each, whatever is chosen.
int out_of_reach(const Problem& problem) {
  Problem reached = problem;
  return problem.lones - renumber(reached, &Chord::lones) + problem.openings -
         renumber(reached, &Chord::openings);
}

class Search {
 public:
  Search(const Problem& problem, Work work, Meter& meter, Bounds& bounds)
      : problem_(problem),
        meter_(meter),
        bounds_(bounds),
        work_(work),
        end_(meter.spent() + work) {}

  void run() {
    constexpr int kFirstWidth = 8;
    const bool is_wide = extent(problem_, &Chord::row) <= extent(problem_, &Chord::col);
    const Axis across = is_wide ? &Chord::row : &Chord::col;
    const Axis along = is_wide ? &Chord::col : &Chord::row;
    const int side = extent(problem_, across);
    for (int count = (side + kFirstWidth - 1) / kFirstWidth; count > 1; count = count * 2 / 3) {
      const int width = (side + count - 1) / count;
      const std::vector<Band> bands = cut(problem_, across, width, 0);
      improve(bands);
      bound(bands);
      improve(cut(problem_, across, width, width / 2));
      if (count > 2) improve(cut(problem_, along, width, 0));
    }
    attempt([&] {
      bounds_.choice = cheapest(problem_, meter_);
      bounds_.lower = problem_.cost(bounds_.choice);
    });
  }

 private:
  void improve(const std::vector<Band>& bands) {
    for (const Band& band : bands) {
      attempt([&] {
        const Choice found = cheapest(given_the_rest(problem_, band, bounds_.choice), meter_);
        for (int at = 0; at < size_of(band); ++at) bounds_.choice[band[at]] = found[at];
      });
    }
  }

  void bound(const std::vector<Band>& bands) {
    Choice is_paid(problem_.mines);
    int total = out_of_reach(problem_);
    for (const Band& band : bands) {
      attempt([&] { total += least_share(problem_, band, is_paid, meter_); });
      bounds_.lower = std::max(bounds_.lower, total);
    }
  }

  void attempt(auto&& task) {
    if (meter_.spent() >= end_) return;
    meter_.report(0, 1, meter_.spent() + work_ - end_, work_);
    meter_.within(end_ - meter_.spent(), [&] {
      meter_.spend(4 * problem_.chords.size());
      task();
    });
  }

  const Problem& problem_;
  Meter& meter_;
  Bounds& bounds_;
  Work work_, end_;
};

}  // namespace

void narrow(const Problem& problem, Work work, Meter& meter, Bounds& bounds) {
  Search(problem, work, meter, bounds).run();
}

}  // namespace mssolve::clicks
