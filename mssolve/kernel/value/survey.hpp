// A counted board, summed up by region and by component.
#pragma once

#include <vector>

#include "board/regions.hpp"
#include "value/surroundings.hpp"

namespace mssolve {

// A region or a component.
struct Area {
  int cells = 0;
  int in_sea = 0;
  int on_edge = 0;
  int shore = 0;       // how often a frontier cell of it touches the sea
  int free_moves = 0;  // proved cells beside it whose number will tell something
  double clears = 0;   // the sum of their chances to clear their neighbours
  double least_mine = 1;
  double variance = 0;  // summed over its frontier
};

// A frontier cell, or a proved cell that will tell something.
struct Spot {
  Cell cell = 0;
  double mine = 0;
  Surroundings around;
  int region = 0;
  int component = 0;
};

class Survey {
 public:
  void take(const Scene& scene);

  [[nodiscard]] const std::vector<Area>& regions() const { return regions_; }
  [[nodiscard]] const std::vector<Area>& components() const { return components_; }
  [[nodiscard]] const std::vector<Spot>& frontier() const { return frontier_; }
  [[nodiscard]] const std::vector<Spot>& free_moves() const { return free_moves_; }

 private:
  void add_frontier(const Scene& scene);
  void add_free_moves(const Scene& scene);

  Regions partition_;
  std::vector<Area> regions_;
  std::vector<Area> components_;   // the last stands for the sea
  std::vector<int> component_of_;  // by group
  std::vector<Spot> frontier_;
  std::vector<Spot> free_moves_;
};

}  // namespace mssolve
