// A counted board, summed up by region and by component.
#pragma once

#include <span>
#include <vector>

#include "board/regions.hpp"
#include "value/shore.hpp"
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

// A cell of the frontier or the shore, or a proved cell that will tell something.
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

  // The frontier, then the shore, then the free moves.
  [[nodiscard]] std::span<const Spot> spots() const { return spots_; }
  [[nodiscard]] std::span<const Spot> frontier() const { return spots().first(frontier_); }
  [[nodiscard]] std::span<const Spot> free_moves() const { return spots().subspan(guesses_); }

 private:
  void add_frontier(const Scene& scene);
  void add_shore(const Scene& scene);
  void add_free_moves(const Scene& scene);

  Regions partition_;
  Shore shore_;
  std::vector<Area> regions_;
  std::vector<Area> components_;   // the last stands for the sea
  std::vector<int> component_of_;  // by group
  std::vector<Spot> spots_;
  std::size_t frontier_ = 0;
  std::size_t guesses_ = 0;
};

}  // namespace mssolve
