// The unknown cells, in parts that can tell nothing about one another but through the total.
#pragma once

#include <vector>

#include "board/board.hpp"

namespace mssolve {

// Two unknown cells are in one region if they touch, or if a number does or will touch both.
class Regions {
 public:
  struct Extent {
    int cells = 0;
    int on_edge = 0;
  };

  void find(const Board& board);

  [[nodiscard]] const std::vector<Extent>& extents() const { return extents_; }
  [[nodiscard]] int of(Cell unknown) const { return runs_[run_of_[unknown]].region; }

 private:
  // Unknown cells side by side in a row.
  struct Run {
    Cell first;
    Cell end;
    int parent;
    int region;
    int on_edge;
  };

  void find_runs(const Board& board);
  int root(int run);
  void unite(int run, int other);

  std::vector<Run> runs_;
  std::vector<int> run_of_;
  std::vector<Extent> extents_;
};

}  // namespace mssolve
