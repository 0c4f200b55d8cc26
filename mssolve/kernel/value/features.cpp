#include "value/features.hpp"

#include <cmath>

#include "support/maths.hpp"
#include "value/risks.hpp"

namespace mssolve {
namespace {

using WholeWriter = Writer<kFeatures>;

float squash(double amount) { return maths::log(1 + static_cast<float>(amount)); }

// Nearly -ln(1 - risk), for a risk up to a half.
double log_loss(double risk) { return risk * (1 + 0.77 * risk); }

template <std::size_t N>
void keep_highest(std::array<double, N>& highest, double value) {
  for (double& kept : highest) {
    if (value > kept) std::swap(value, kept);
  }
}

// The model was fitted on ordinary boards, so a larger one is described as if it were shrunk.
double scale_of(const Board& board) {
  constexpr double kMostCells = 720;
  return std::min(1.0, kMostCells / board.unknown_cells());
}

// How much of the game is left, and how dense it is.
void describe_stage(const Scene& scene, WholeWriter& write) {
  const Board& board = scene.board;
  const int unknown = board.unknown_cells();
  const int sea = scene.unknown_sea();
  const double density = static_cast<double>(board.mines_left()) / unknown;
  const double sea_density = sea > 0 ? scene.counter.tally().sea.mine : density;
  const int area = board.rows() * board.cols();
  int corners = 0;
  for_corners(board, [&](Cell corner, Cell) {
    corners += board.state(corner) == State::Unknown && scene.group_of(corner) == kSea ? 1 : 0;
  });
  const double crowding = sea_density * sea_density * sea_density * sea_density;
  const double scale = scale_of(board);
  write(squash(scale * unknown), squash(scale * board.mines_left()), squash(scale * sea),
        squash(unknown - sea), density, sea_density, squash(scale * scene.log_layouts()),
        squash(area - unknown), static_cast<double>(unknown) / area, corners,
        squash(scale * sea * crowding), squash(scene.counter.frontier().components()));
}

// The proved cells, and how likely they are to lead to more.
void describe_free_moves(const Survey& survey, WholeWriter& write) {
  constexpr int kEnough = 10;
  int live = 0;
  int doubtful = 0;
  int in_sea = 0;
  double clears = 0;
  double stuck = 1;
  double variance = 0;
  double best_clears = 0;
  int fewest = 0;
  for (const Spot& spot : survey.free_moves()) {
    const Surroundings& around = spot.around;
    doubtful += around.doubtful.size();
    in_sea += around.in_sea;
    clears += around.all_safe;
    stuck *= 1 - std::min(1.0, around.all_safe + around.all_mines);
    variance += around.variance;
    best_clears = std::max(best_clears, around.all_safe);
    fewest = std::min(live == 0 ? kMostNeighbours : fewest, around.doubtful.size());
    if (++live == kEnough) break;
  }
  write(live > 0, live > 1, live > 2, squash(live), squash(doubtful), squash(in_sea),
        squash(clears), stuck, squash(variance), best_clears, fewest);
}

// The guesses that would come next.
void describe_guesses(const Scene& scene, const Survey& survey, WholeWriter& write) {
  constexpr double kWorthOfClearing = 0.1;
  std::array<double, 3> safeties{};
  std::array<double, 2> rough_ratings{};
  const auto consider = [&](double safety, double clears) {
    keep_highest(safeties, safety);
    keep_highest(rough_ratings, safety * (1 - kWorthOfClearing * (1 - clears)));
  };
  const Odds& sea = scene.counter.tally().sea;
  if (scene.counter.sea() > 0 && !sea.decided()) {
    const double safety = 1 - sea.mine;
    for (int cell = 0; cell < std::min(scene.counter.sea(), 2); ++cell) {
      consider(safety, safety * safety * safety * safety * safety);
    }
    for_corners(scene.board, [&](Cell corner, Cell) {
      if (scene.board.state(corner) != State::Unknown || scene.group_of(corner) != kSea) return;
      consider(safety, surroundings_of(scene, corner).clears());
    });
  }
  double frontier_safety = 0;
  for (const Spot& spot : survey.frontier()) {
    const double safety = 1 - spot.mine;
    if (spot.around.dead() || safety <= std::min(safeties.back(), rough_ratings.back())) continue;
    consider(safety, spot.around.clears());
    frontier_safety = std::max(frontier_safety, safety);
  }
  // With only dead cells left, one layout in all is won.
  const double best =
      safeties[0] > 0 ? safeties[0] : maths::exp(-std::min(scene.log_layouts(), 9.0));
  const auto or_best = [&](double safety) { return safety > 0 ? safety : best; };
  write(best, or_best(safeties[1]), or_best(safeties[2]), or_best(rough_ratings[0]),
        or_best(rough_ratings[1]), std::max(0.0, best - frontier_safety) > 0, std::sqrt(1 - best),
        safeties[0] == 0);
}

// Risks that will have to be taken sooner or later.
void describe_debts(const Scene& scene, const Survey& survey, WholeWriter& write) {
  const Board& board = scene.board;
  std::array<double, 4> pairs{};  // by the number of unknown cells in the frame
  double squares = 0;
  double worst_pair = 0;
  const auto add_risks = [&](Cell cell) {
    for (const int along : {1, board.stride()}) {
      const PairRisk risk = pair_risk(scene, cell, along);
      pairs[std::min(risk.open_frame, 3)] += log_loss(risk.chance);
      worst_pair = std::max(worst_pair, risk.chance);
    }
    squares += square_risk(scene, cell);
  };
  std::array<double, 3> variance{};  // of cells with no, one, or more neighbours in the sea
  int halves = 0;
  int lonely = 0;
  int enclosed = 0;
  double lonely_variance = 0;
  for (const auto& [cell, mine, around, region, component] : survey.frontier()) {
    add_risks(cell);
    const int in_sea = around.in_sea;
    variance[std::min(in_sea, 2)] += mine * (1 - mine);
    const bool half = std::abs(mine - 0.5) < kTie;
    halves += half ? 1 : 0;
    enclosed += half && in_sea == 0 ? 1 : 0;
    lonely += board.unknown_beside(cell) <= 1 ? 1 : 0;
    lonely_variance += board.unknown_beside(cell) <= 2 ? mine * (1 - mine) : 0;
  }
  for_corners(board, [&](Cell, Cell square) {
    if (scene.group_of(square) == kSea) add_risks(square);
  });
  write(pairs[0], pairs[1], pairs[2], pairs[3], worst_pair, squares, squash(variance[0]),
        squash(variance[1]), squash(variance[2]), squash(halves), squash(enclosed), squash(lonely),
        squash(lonely_variance));
}

// Components that touch no sea can get no help from it.
void describe_pockets(const Survey& survey, WholeWriter& write) {
  int pockets = 0;
  int shallow = 0;
  double pocket_risk = 0;
  double shallow_risk = 0;
  for (const Area& component : survey.components()) {
    if (component.cells == 0 || component.shore > 3) continue;
    (component.shore == 0 ? pockets : shallow) += 1;
    (component.shore == 0 ? pocket_risk : shallow_risk) += component.least_mine;
  }
  write(pockets, pocket_risk, shallow, shallow_risk);
}

// Each region without a free move will probably cost a guess of its own.
void describe_regions(const Survey& survey, double scale, WholeWriter& write) {
  const std::vector<Area>& regions = survey.regions();
  const Area& largest = *std::ranges::max_element(regions, {}, &Area::cells);
  std::array<double, 3> entry_risk{};  // by size
  std::array<int, 3> stuck{};
  int opening = 0;
  int on_edge = 0;
  double stuck_variance = 0;
  int stuck_sea = 0;
  for (const Area& region : regions) {
    on_edge += region.on_edge;
    if (&region == &largest) continue;
    if (region.free_moves > 0) {
      opening += region.cells;
      continue;
    }
    const int size = (region.cells > 4 ? 1 : 0) + (region.cells > 12 ? 1 : 0);
    entry_risk[size] += log_loss(region.least_mine);
    ++stuck[size];
    stuck_variance += region.variance;
    stuck_sea += region.in_sea;
  }
  write(entry_risk[0], entry_risk[1], entry_risk[2], stuck[0], stuck[1], stuck[2],
        squash(stuck_variance), squash(stuck_sea), squash(opening),
        squash(std::sqrt(scale) * on_edge), squash(scale * largest.cells), largest.free_moves > 0,
        squash(largest.free_moves), squash(largest.clears),
        largest.free_moves > 0 ? 0 : largest.least_mine, squash(largest.variance));
}

}  // namespace

void describe(const Scene& scene, const Survey& survey, Features& features) {
  WholeWriter write(features.whole);
  describe_stage(scene, write);
  describe_free_moves(survey, write);
  describe_guesses(scene, survey, write);
  describe_debts(scene, survey, write);
  describe_pockets(survey, write);
  describe_regions(survey, scale_of(scene.board), write);
  describe_spots(scene, survey, features.spots);
  features.links.find(scene, survey.spots());
  features.guesses = size_of(survey.spots()) - size_of(survey.free_moves());
}

}  // namespace mssolve
