#include "clicks/order.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "support/util.hpp"

namespace mssolve::clicks {
namespace {

// About how many states there are when so many things lie between past and future.
double states_at(int width) {
  static constexpr auto kStates = [] {
    constexpr double kGrowth = 1.35;
    std::array<double, 128> states{1};
    for (int i = 1; i < size_of(states); ++i) states[i] = states[i - 1] * kGrowth;
    return states;
  }();
  return kStates[std::min(width, size_of(kStates) - 1)];
}

class Order {
 public:
  explicit Order(const Problem& problem)
      : things_(problem.chords.size()),
        users_(problem.mines + problem.lones + problem.openings),
        place_(problem.chords.size()) {
    for (int chord = 0; chord < size_of(things_); ++chord) {
      const auto add = [&](const std::vector<int>& names, int offset) {
        for (const int name : names) {
          things_[chord].push_back(offset + name);
          users_[offset + name].push_back(chord);
        }
      };
      add(problem.chords[chord].mines, 0);
      add(problem.chords[chord].lones, problem.mines);
      add(problem.chords[chord].openings, problem.mines + problem.lones);
    }
  }

  [[nodiscard]] const std::vector<int>& chords() const { return chords_; }

  // Returns about how many states a sweep in this order goes through.
  double set(std::vector<int> chords) {
    chords_ = std::move(chords);
    for (int at = 0; at < size_of(chords_); ++at) place_[chords_[at]] = at;
    widths_.assign(chords_.size() + 1, 0);
    for (const std::vector<int>& users : users_) {
      const Span span = span_of(users, kNone);
      if (span.first < span.last) ++widths_[span.first + 1], --widths_[span.last + 1];
    }
    std::partial_sum(widths_.begin(), widths_.end(), widths_.begin());
    double states = 0;
    for (const int width : widths_) states += states_at(width);
    return states;
  }

  // Moves a chord to the best place nearby. Of equal places it takes the last that it tries, and
  // it tries first those on the side of `first_step`, so that the order drifts across ties.
  void sift(int chord, int first_step) {
    constexpr int kFarthest = 48;
    spans_.clear();
    for (const int thing : things_[chord]) spans_.push_back(span_of(users_[thing], chord));
    const int from = place_[chord];
    int best = from;
    double least = 0;
    for (const int step : {first_step, -first_step}) {
      double change = 0;
      for (int to = from + step; to >= 0 && to < size_of(chords_); to += step) {
        if (step * (to - from) > kFarthest) break;
        change += states_at(width_on_passing(to, step)) - states_at(widths_[to + (step < 0)]);
        if (change <= least) least = change, best = to;
      }
    }
    const int step = best > from ? 1 : -1;
    for (int at = from; at != best; at += step) {
      widths_[at + (step > 0)] = width_on_passing(at + step, step);
      std::swap(chords_[at], chords_[at + step]);
      std::swap(place_[chords_[at]], place_[chords_[at + step]]);
    }
  }

 private:
  struct Span {
    int first, last;
  };

  [[nodiscard]] Span span_of(const std::vector<int>& users, int but) const {
    Span span{size_of(chords_), kNone};
    for (const int user : users) {
      if (user == but) continue;
      span = {std::min(span.first, place_[user]), std::max(span.last, place_[user])};
    }
    return span;
  }

  // The width between the sifted chord and the one that was at `place`, once it has passed that.
  [[nodiscard]] int width_on_passing(int place, int step) const {
    const int done = step > 0 ? place : place - 1;
    int added = 0;  // by making the sifted chord after those up to `done`
    for (const Span span : spans_) added += (span.last > done) - (span.first <= done);
    return widths_[done + 1] - step * added;
  }

  std::vector<std::vector<int>> things_, users_;
  std::vector<int> chords_, place_;
  std::vector<int> widths_;  // before each chord, and after the last
  std::vector<Span> spans_;  // of the sifted chord's things, without it
};

// The chords as a straight front meets them, that moves `down` rows for every `right` columns.
std::vector<int> straight(const Problem& problem, int down, int right) {
  std::vector<int> chords(problem.chords.size());
  std::iota(chords.begin(), chords.end(), 0);
  std::ranges::sort(chords, {}, [&](int index) {
    const Chord& chord = problem.chords[index];
    return std::pair(down * chord.row + right * chord.col, right * chord.row - down * chord.col);
  });
  return chords;
}

}  // namespace

std::vector<int> sweep_order(const Problem& problem, Meter& meter) {
  constexpr std::array<std::pair<int, int>, 8> kFronts{
      {{0, 1}, {1, 0}, {1, 1}, {1, -1}, {1, 3}, {1, -3}, {3, 1}, {3, -1}}};
  constexpr Work kSetting = 20, kSifting = 120;  // for each chord
  constexpr double kWorthSifting = 300;          // states for each chord, for each round
  constexpr double kHopeless = 30;               // times the states of the best front so far
  constexpr int kMostRounds = 16;
  const int size = size_of(problem.chords);
  Order order(problem);
  std::vector<int> best;
  double least = 0;
  for (const auto& [down, right] : kFronts) {
    meter.spend(kSetting * size);
    double states = order.set(straight(problem, down, right));
    for (int round = 0; round < kMostRounds && states > kWorthSifting * size * (round + 1);
         ++round) {
      if (!best.empty() && states > kHopeless * least) break;
      meter.spend(kSifting * size);
      for (int chord = 0; chord < size; ++chord) order.sift(chord, round % 2 == 0 ? 1 : -1);
      states = order.set(order.chords());
    }
    if (best.empty() || states < least) least = states, best = order.chords();
  }
  return best;
}

}  // namespace mssolve::clicks
