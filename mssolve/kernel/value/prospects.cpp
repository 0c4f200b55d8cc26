#include "value/prospects.hpp"

namespace mssolve {
namespace {

// That `spread` tosses all fall one way, if on average `mean` do. Exact for a spread of one.
double all_one_way(double mean, int spread) {
  double chance = 1;
  for (int toss = 0; toss < spread; ++toss) chance *= std::clamp(mean / spread, 0.0, 1.0);
  return chance;
}

void add_overlap(const Scene& scene, Cell cell, const Surroundings& around, Cell clue,
                 Prospects& prospects) {
  const Board& board = scene.board;
  std::array<int, 2>
      cells{};  // of the clue: those that `cell` does not see, and those that it does
  std::array<double, 2> mines{};
  board.for_unknown_beside(clue, [&](Cell other) {
    if (other == cell) return;
    const int seen = board.touches(other, cell) ? 1 : 0;
    ++cells[seen];
    mines[seen] += scene.counter.odds(other).mine;
  });
  if (cells[0] == 0 || cells[1] == 0) return;
  const int need = board.need(clue);
  const int fewest = std::max(0, need - cells[0]);
  const int most = std::min(need, cells[1]);
  const double mean = need * mines[1] / (mines[0] + mines[1]);
  double lowest = all_one_way(most - mean, most - fewest);
  double highest = most == need ? all_one_way(mean - fewest, most - fewest) : 0;
  bool sees_more = false;
  for (const Cell other : around.doubtful) {
    if (board.touches(other, clue)) continue;
    sees_more = true;
    lowest *= 1 - scene.counter.odds(other).mine;
    highest *= scene.counter.odds(other).mine;
  }
  if (!sees_more) lowest = 0;
  ++prospects.overlaps;
  prospects.by_lowest = std::max(prospects.by_lowest, lowest);
  prospects.by_highest = std::max(prospects.by_highest, highest);
  prospects.summed += lowest + highest;
}

// For a `clue` that needs all of its cells but one.
void add_chain(const Scene& scene, Cell cell, Cell clue, Prospects& prospects) {
  const Board& board = scene.board;
  board.for_unknown_beside(clue, [&](Cell mine) {
    if (mine == cell) return;
    ++prospects.exposed;
    scene.for_clues_beside(mine, [&](Cell next) {
      if (board.need(next) != 1) return;
      board.for_unknown_beside(
          next, [&](Cell other) { prospects.cleared += board.touches(other, clue) ? 0 : 1; });
    });
  });
}

}  // namespace

Prospects prospects_of(const Scene& scene, Cell cell, const Surroundings& around) {
  constexpr int kWithinTwoSteps = 24;
  Prospects prospects;
  std::array<Cell, kWithinTwoSteps> met{};
  int count = 0;
  for (const Cell other : around.doubtful) {
    scene.for_clues_beside(other, [&](Cell clue) {
      if (std::count(met.begin(), met.begin() + count, clue) > 0) return;
      met[count++] = clue;
      add_overlap(scene, cell, around, clue, prospects);
    });
  }
  scene.for_clues_beside(cell, [&](Cell clue) {
    if (scene.board.need(clue) == scene.board.unknown_beside(clue) - 1)
      add_chain(scene, cell, clue, prospects);
  });
  return prospects;
}

}  // namespace mssolve
