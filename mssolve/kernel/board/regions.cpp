#include "board/regions.hpp"

#include <algorithm>

namespace mssolve {

void Regions::find(const Board& board) {
  find_runs(board);
  const auto link_round = [&](Cell number) {
    int first = -1;
    board.for_unknown_beside(number, [&](Cell cell) {
      if (first < 0) first = run_of_[cell];
      if (run_of_[cell] != first) unite(first, run_of_[cell]);
    });
  };
  std::ranges::for_each(board.clues(), link_round);
  std::ranges::for_each(board.safe_cells(), link_round);

  extents_.clear();
  for (int at = 0; at < size_of(runs_); ++at) {
    Run& run = runs_[at];
    run.region = run.parent == at ? size_of(extents_) : runs_[run.parent].region;
    if (run.parent == at) extents_.emplace_back();
    extents_[run.region].cells += run.end - run.first;
    extents_[run.region].on_edge += run.on_edge;
  }
}

void Regions::find_runs(const Board& board) {
  runs_.clear();
  run_of_.resize(board.size());
  const auto outside = [&](Cell cell) { return board.state(cell) == State::Outside; };
  const int down = board.stride();
  int above = 0;  // the first run that may still touch a later one
  for (Cell cell = down; cell < board.size() - down; ++cell) {
    if (board.state(cell) != State::Unknown) continue;
    const Cell first = cell;
    const int run = size_of(runs_);
    while (board.state(cell) == State::Unknown) run_of_[cell++] = run;
    const int ends = (outside(first - 1) ? 1 : 0) + (outside(cell) ? 1 : 0);
    const bool along_edge = outside(first - down) || outside(first + down);
    runs_.push_back({first, cell, run, 0, along_edge ? cell - first : ends});
    while (runs_[above].end < first - down) ++above;
    for (int other = above; runs_[other].first <= cell - down; ++other) unite(run, other);
  }
}

int Regions::root(int run) {
  while (runs_[run].parent != run) run = runs_[run].parent = runs_[runs_[run].parent].parent;
  return run;
}

// A parent always comes before its child.
void Regions::unite(int run, int other) {
  const auto [earlier, later] = std::minmax({root(run), root(other)});
  runs_[later].parent = earlier;
}

}  // namespace mssolve
