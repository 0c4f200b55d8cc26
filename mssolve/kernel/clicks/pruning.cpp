#include "clicks/pruning.hpp"

#include <algorithm>
#include <utility>

#include "support/util.hpp"

namespace mssolve::clicks {
namespace {

bool has(const std::vector<int>& items, int item) {
  return std::ranges::binary_search(items, item);
}

class Pruner {
 public:
  Pruner(const Problem& problem, Meter& meter)
      : chords_(problem.chords), meter_(meter), is_kept_(chords_.size(), 1), users_(problem.mines) {
    for (const Chord& chord : chords_) {
      for (const int mine : chord.mines) ++users_[mine];
    }
  }

  std::vector<int> run() {
    Choice is_due = is_kept_;  // for a look, since it is new or has lost a neighbour
    for (bool changed = true; changed;) {
      changed = false;
      for (int chord = 0; chord < size_of(chords_); ++chord) {
        if (!std::exchange(is_due[chord], 0) || !is_needless(chord)) continue;
        is_kept_[chord] = 0;
        for (const int mine : chords_[chord].mines) --users_[mine];
        for (const int other : chords_[chord].touching) is_due[other] = is_kept_[other];
        changed = true;
      }
    }
    std::vector<int> kept;
    for (int chord = 0; chord < size_of(chords_); ++chord) {
      if (is_kept_[chord]) kept.push_back(chord);
    }
    return kept;
  }

 private:
  // Tries every choice of the touching chords. In each, this one must be as well dropped, or
  // swapped for one of them.
  [[nodiscard]] bool is_needless(int index) const {
    Few<int> near;
    for (const int other : chords_[index].touching) {
      if (is_kept_[other]) near.push_back(other);
    }
    for (unsigned subset = 0; subset < 1U << near.size(); ++subset) {
      Few<int> made;
      for (int i = 0; i < near.size(); ++i) {
        if (subset >> i & 1U) made.push_back(near[i]);
      }
      bool is_matched = cost_of_change(index, made, kNone) <= 0;
      for (int i = 0; i < near.size() && !is_matched; ++i) {
        is_matched = !(subset >> i & 1U) && cost_of_change(index, made, near[i]) <= 0;
      }
      if (!is_matched) return false;
    }
    return true;
  }

  // The most that it can cost to drop a chord beside those `made`, and to make `instead`.
  [[nodiscard]] int cost_of_change(int index, Few<int> made, int instead) const {
    constexpr Work kCost = 25;
    meter_.spend(kCost);
    const Chord& dropped = chords_[index];
    const auto any_made = [&](auto list, int item) {
      return std::ranges::any_of(made, [&](int other) { return has(chords_[other].*list, item); });
    };
    int cost = -1;
    if (instead != kNone) {
      ++cost;
      for (const int mine : chords_[instead].mines) {
        cost += !has(dropped.mines, mine) && !any_made(&Chord::mines, mine);
      }
      made.push_back(instead);
    }
    for (const int mine : dropped.mines) {
      const auto near_users = std::ranges::count_if(dropped.touching, [&](int other) {
        return is_kept_[other] && has(chords_[other].mines, mine);
      });
      cost -= users_[mine] == near_users + 1 && !any_made(&Chord::mines, mine);
    }
    for (const int lone : dropped.lones) cost += !any_made(&Chord::lones, lone);
    for (const int opening : dropped.openings) cost += !any_made(&Chord::openings, opening);
    return cost + count_groups(made) - 1;
  }

  [[nodiscard]] int count_groups(Few<int> made) const {
    int groups = 0;
    for (int reached = 0, next = 0; next < made.size(); ++next) {
      if (next == reached) ++groups, ++reached;
      const Chord& chord = chords_[made[next]];
      for (int i = reached; i < made.size(); ++i) {
        const auto is_shared = [&](int opening) { return has(chord.openings, opening); };
        if (has(chord.touching, made[i]) ||
            std::ranges::any_of(chords_[made[i]].openings, is_shared)) {
          std::swap(made[i], made[reached++]);
        }
      }
    }
    return groups;
  }

  const std::vector<Chord>& chords_;
  Meter& meter_;
  Choice is_kept_;
  std::vector<int> users_;  // for each mine, the kept chords beside it
};

}  // namespace

std::vector<int> useful_chords(const Problem& problem, Meter& meter) {
  return Pruner(problem, meter).run();
}

}  // namespace mssolve::clicks
