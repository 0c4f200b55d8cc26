#include "clicks/problem.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "support/util.hpp"

namespace mssolve::clicks {
namespace {

class Cells {
 public:
  Cells(int rows, int cols, std::span<const std::uint8_t> is_mine)
      : rows_(rows), cols_(cols), is_mine_(is_mine) {}

  [[nodiscard]] Few<int> around(int cell) const {
    Few<int> found;
    const int row = cell / cols_, col = cell % cols_;
    for (int r = std::max(row - 1, 0); r <= std::min(row + 1, rows_ - 1); ++r) {
      for (int c = std::max(col - 1, 0); c <= std::min(col + 1, cols_ - 1); ++c) {
        if (r != row || c != col) found.push_back(r * cols_ + c);
      }
    }
    return found;
  }

  [[nodiscard]] bool is_zero(int cell) const {
    return !is_mine_[cell] &&
           std::ranges::none_of(around(cell), [&](int other) { return is_mine_[other]; });
  }

  // Gives each zero the number of its opening, and returns how many there are.
  int number_openings(std::vector<int>& opening) const {
    int count = 0;
    for (int first = 0; first < size_of(opening); ++first) {
      if (opening[first] != kNone || !is_zero(first)) continue;
      opening[first] = count;
      for (std::vector<int> stack{first}; !stack.empty();) {
        const int cell = stack.back();
        stack.pop_back();
        for (const int other : around(cell)) {
          if (opening[other] != kNone || !is_zero(other)) continue;
          opening[other] = count;
          stack.push_back(other);
        }
      }
      ++count;
    }
    return count;
  }

 private:
  int rows_, cols_;
  std::span<const std::uint8_t> is_mine_;
};

}  // namespace

std::vector<int> Problem::groups(const Choice& choice) const {
  std::vector<int> parent(openings + chords.size());
  std::iota(parent.begin(), parent.end(), 0);
  const auto root = [&](int node) {
    while (parent[node] != node) node = parent[node] = parent[parent[node]];
    return node;
  };
  for (int chord = 0; chord < size_of(chords); ++chord) {
    if (!choice[chord]) continue;
    const auto join = [&](int node) {
      const int joined = root(node);
      parent[root(openings + chord)] = joined;
    };
    for (const int opening : chords[chord].openings) join(opening);
    for (const int other : chords[chord].touching) {
      if (choice[other]) join(openings + other);
    }
  }
  for (int node = 0; node < size_of(parent); ++node) parent[node] = root(node);
  return parent;
}

int Problem::cost(const Choice& choice) const {
  const std::vector<int> group = groups(choice);
  std::vector<std::uint8_t> is_flagged(mines), is_opened(lones);
  int total = lones;
  for (int opening = 0; opening < openings; ++opening) total += group[opening] == opening;
  for (int chord = 0; chord < size_of(chords); ++chord) {
    if (!choice[chord]) continue;
    total += 1 + (group[openings + chord] == openings + chord);
    for (const int mine : chords[chord].mines) total += !std::exchange(is_flagged[mine], 1);
    for (const int lone : chords[chord].lones) total -= !std::exchange(is_opened[lone], 1);
  }
  return total;
}

Problem Problem::with_only(const std::vector<int>& kept) const {
  std::vector<int> place(chords.size(), kNone);
  for (int i = 0; i < size_of(kept); ++i) place[kept[i]] = i;
  Problem part{{}, mines, lones, openings};
  for (const int index : kept) {
    auto& touching = part.chords.emplace_back(chords[index]).touching;
    for (int& other : touching) other = place[other];
    std::erase(touching, kNone);
    std::ranges::sort(touching);
  }
  return part;
}

Problem problem_of(int rows, int cols, std::span<const std::uint8_t> is_mine, int start) {
  const Cells cells(rows, cols, is_mine);
  const int size = rows * cols;
  Problem problem;
  std::vector<int> opening(size, kNone), mine(size, kNone), lone(size, kNone), chord(size, kNone);
  problem.openings = cells.number_openings(opening);
  for (int cell = 0; cell < size; ++cell) {
    if (is_mine[cell]) mine[cell] = problem.mines++;
    if (is_mine[cell] || opening[cell] != kNone) continue;
    chord[cell] = size_of(problem.chords);
    problem.chords.push_back({cell / cols, cell % cols, {}, {}, {}, {}});
    const auto is_zero = [&](int other) { return opening[other] != kNone; };
    if (cell != start && std::ranges::none_of(cells.around(cell), is_zero)) {
      lone[cell] = problem.lones++;
    }
  }
  for (Chord& each : problem.chords) {
    const int cell = each.row * cols + each.col;
    const auto gather = [&](const std::vector<int>& names) {
      std::vector<int> found;
      for (const int other : cells.around(cell)) found.push_back(names[other]);
      if (&names == &lone) found.push_back(lone[cell]);
      return sorted_set(std::move(found));
    };
    each.mines = gather(mine);
    each.lones = gather(lone);
    each.openings = gather(opening);
    each.touching = gather(chord);
    // A first click on a number is like an opening that shows only that number.
    if (cell == start) each.openings.push_back(problem.openings++);
  }
  return problem;
}

std::vector<int> sorted_set(std::vector<int> items) {
  std::erase(items, kNone);
  std::ranges::sort(items);
  items.erase(std::unique(items.begin(), items.end()), items.end());
  return items;
}

}  // namespace mssolve::clicks
