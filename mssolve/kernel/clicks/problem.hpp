// The fewest clicks, as a choice of the numbers to chord on.
//
// A choice costs a click for each chord, each mine beside a chord, each lone number (one that no
// opening shows) that no chord opens, and each group. Chords that touch are in one group, and so
// are an opening and the chords on its rim: one click starts a group, and the rest follows.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace mssolve::clicks {

constexpr int kNone = -1;

// A number that might be chorded on. Each list is sorted.
struct Chord {
  int row = 0;
  int col = 0;
  std::vector<int> mines;
  std::vector<int> lones;     // itself included
  std::vector<int> openings;  // on whose rim it lies
  std::vector<int> touching;  // other chords
};

using Choice = std::vector<std::uint8_t>;  // whether each chord is made

struct Problem {
  std::vector<Chord> chords;
  int mines = 0;
  int lones = 0;
  int openings = 0;

  [[nodiscard]] int cost(const Choice& choice) const;
  // For each opening and then each chord, a name for its group.
  [[nodiscard]] std::vector<int> groups(const Choice& choice) const;
  // Only the chords that `kept` lists, in that order.
  [[nodiscard]] Problem with_only(const std::vector<int>& kept) const;
};

// Each item once, in order, less `kNone`.
std::vector<int> sorted_set(std::vector<int> items);

// `is_mine` has a byte for each cell. `start` is the index of the first click, or `kNone` for any.
Problem problem_of(int rows, int cols, std::span<const std::uint8_t> is_mine, int start);

}  // namespace mssolve::clicks
