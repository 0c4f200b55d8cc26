#include "value/features.hpp"
#include "value/prospects.hpp"
#include "value/risks.hpp"

namespace mssolve {
namespace {

constexpr float kEach = 1.0F / kMostNeighbours;

using SpotWriter = Writer<kSpotFeatures>;

// From 0 towards 1, and a half at `half`.
float saturate(auto amount, float half) {
  return static_cast<float>(amount) / (static_cast<float>(amount) + half);
}

void describe_odds(const Scene& scene, const Spot& spot, double least_mine, SpotWriter& write) {
  const bool proved = scene.board.state(spot.cell) == State::Safe;
  const int group = proved ? kSea : scene.group_of(spot.cell);
  int clues = 0;
  int need_one = 0;
  int of_two = 0;
  double fullness = 0;
  scene.for_clues_beside(spot.cell, [&](Cell clue) {
    ++clues;
    need_one += scene.board.need(clue) == 1 ? 1 : 0;
    of_two += scene.board.unknown_beside(clue) == 2 ? 1 : 0;
    fullness += static_cast<double>(scene.board.need(clue)) / scene.board.unknown_beside(clue);
  });
  const Debt debt = proved ? Debt{} : debt_of(scene, spot.cell);
  write(proved, !proved && group == kSea, spot.mine, 4 * spot.mine * (1 - spot.mine),
        proved ? 0 : saturate(spot.mine - least_mine, 0.05F), std::abs(spot.mine - 0.5) < kTie,
        proved ? 0 : scene.counter.odds(spot.cell).split,
        group == kSea ? 0 : kEach * scene.counter.frontier().groups()[group].size, kEach * clues,
        saturate(need_one, 1), saturate(of_two, 1), clues == 0 ? 0 : fullness / clues, debt.pairs,
        saturate(debt.pairs, 0.03F), saturate(debt.squares, 0.05F));
}

void describe_neighbours(const Board& board, Cell cell, SpotWriter& write) {
  std::array<int, static_cast<int>(State::Outside) + 1> by_state{};
  int room = 0;
  for (const int step : board.steps()) {
    const State state = board.state(cell + step);
    ++by_state[static_cast<int>(state)];
    room += state == State::Unknown ? board.unknown_beside(cell + step) : 0;
  }
  const auto beside = [&](State state) { return by_state[static_cast<int>(state)]; };
  const auto walls = [&](int along) {
    return (board.state(cell - along) >= State::Mine ? 1 : 0) +
           (board.state(cell + along) >= State::Mine ? 1 : 0);
  };
  write(kEach * beside(State::Unknown), kEach * beside(State::Safe), kEach * beside(State::Mine),
        beside(State::Outside) > 0, beside(State::Outside) > 3, kEach * kEach * room,
        0.25F * (walls(1) + walls(board.stride())));
}

// What its number might teach.
void describe_lesson(const Scene& scene, const Spot& spot, SpotWriter& write) {
  const Surroundings& around = spot.around;
  const Prospects prospects = prospects_of(scene, spot.cell, around);
  write(kEach * around.doubtful.size(), kEach * around.in_sea, around.clears(), around.dead(),
        around.variance / 2, around.dead() ? 0 : around.all_mines, around.sea_safe,
        around.doubtful.size() == 1, saturate(prospects.overlaps, 2), prospects.by_lowest,
        prospects.by_highest, saturate(prospects.summed, 1), saturate(prospects.exposed, 1),
        saturate(prospects.cleared, 0.5F));
}

void describe_areas(const Area& region, const Area& component, SpotWriter& write) {
  write(saturate(region.cells, 15), saturate(region.free_moves, 1), region.least_mine,
        saturate(component.cells, 8), saturate(component.shore, 8),
        saturate(component.free_moves, 1), component.least_mine);
}

}  // namespace

void describe_spots(const Scene& scene, const Survey& survey, std::vector<SpotFeatures>& features) {
  const Board& board = scene.board;
  const double least_mine = std::ranges::min(survey.regions(), {}, &Area::least_mine).least_mine;
  const double density = static_cast<double>(board.mines_left()) / board.unknown_cells();
  const float sea = saturate(scene.counter.sea(), 10);
  const float unknown = saturate(board.unknown_cells(), 100);
  const float flow = saturate(survey.free_moves().size(), 1);
  features.clear();
  for (const Spot& spot : survey.spots()) {
    SpotWriter write(features.emplace_back());
    describe_odds(scene, spot, least_mine, write);
    describe_neighbours(board, spot.cell, write);
    describe_lesson(scene, spot, write);
    describe_areas(survey.regions()[spot.region], survey.components()[spot.component], write);
    write(density, sea, unknown, flow, least_mine);
  }
}

}  // namespace mssolve
