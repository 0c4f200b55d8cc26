#include "value/survey.hpp"

namespace mssolve {

void Survey::take(const Scene& scene) {
  partition_.find(scene.board);
  regions_.clear();
  for (const auto [cells, on_edge] : partition_.extents()) {
    regions_.push_back({.cells = cells, .in_sea = cells, .on_edge = on_edge});
  }
  const Frontier& frontier = scene.counter.frontier();
  components_.assign(frontier.components() + 1, Area{});
  component_of_.resize(frontier.groups().size());
  for (int component = 0; component < frontier.components(); ++component) {
    for (const int clue : frontier.component(component)) {
      for (const int group : frontier.clues()[clue].groups) component_of_[group] = component;
    }
  }
  spots_.clear();
  add_frontier(scene);
  frontier_ = spots_.size();
  add_shore(scene);
  guesses_ = spots_.size();
  add_free_moves(scene);
  for (Area& region : regions_) {
    if (region.in_sea == 0) continue;
    region.least_mine = std::min(region.least_mine, scene.counter.tally().sea.mine);
  }
}

void Survey::add_frontier(const Scene& scene) {
  for (const Cell cell : scene.counter.frontier().cells()) {
    if (scene.board.state(cell) != State::Unknown) continue;
    const Spot& spot =
        spots_.emplace_back(Spot{cell, scene.mine(cell), surroundings_of(scene, cell),
                                 partition_.of(cell), component_of_[scene.group_of(cell)]});
    --regions_[spot.region].in_sea;
    ++components_[spot.component].cells;
    for (Area* area : {&regions_[spot.region], &components_[spot.component]}) {
      area->shore += spot.around.in_sea;
      area->least_mine = std::min(area->least_mine, spot.mine);
      area->variance += spot.mine * (1 - spot.mine);
    }
  }
}

void Survey::add_shore(const Scene& scene) {
  for (const Cell cell : shore_.find(scene)) {
    spots_.push_back({cell, scene.mine(cell), surroundings_of(scene, cell), partition_.of(cell),
                      size_of(components_) - 1});
  }
}

void Survey::add_free_moves(const Scene& scene) {
  for (const Cell cell : scene.board.safe_cells()) {
    Spot spot{.cell = cell,
              .around = surroundings_of(scene, cell),
              .component = size_of(components_) - 1};
    if (spot.around.dead()) continue;
    scene.board.for_unknown_beside(cell, [&](Cell other) {
      spot.region = partition_.of(other);
      const int group = scene.group_of(other);
      if (group == kSea || component_of_[group] == spot.component) return;
      spot.component = component_of_[group];
      ++components_[spot.component].free_moves;
    });
    ++regions_[spot.region].free_moves;
    regions_[spot.region].clears += spot.around.all_safe;
    spots_.push_back(spot);
  }
}

}  // namespace mssolve
