#include "play/lookahead.hpp"

#include <algorithm>
#include <cmath>

#include "board/regions.hpp"

namespace mssolve {
namespace {

void sort_best_first(std::vector<Guess>& guesses) {
  std::ranges::stable_sort(guesses, std::greater<>(), &Guess::win);
}

// A closed-off region can wait while another is large. What it holds tells that one next to
// nothing, and the count of mines that are left at the end may solve it for free.
std::vector<Move> pressing(const Board& board, std::vector<Move> moves) {
  constexpr int kLarge = 64;
  Regions regions;
  regions.find(board);
  const auto cells_with = [&](const Move& move) {
    return regions.extents()[regions.of(move.cell)].cells;
  };
  const int most = cells_with(std::ranges::max(moves, {}, cells_with));
  if (most >= kLarge) std::erase_if(moves, [&](Move move) { return cells_with(move) < most; });
  return moves;
}

// Moves that the model cannot tell apart are as a rule mirror images, so one stands for all.
std::vector<Cell> favourites(std::vector<Move> moves, int most, double reach) {
  constexpr double kSame = 1e-6;
  std::ranges::stable_sort(moves, std::greater<>(), &Move::win);
  std::vector<Cell> cells;
  double last = 2;
  for (const auto [cell, win] : moves) {
    if (size_of(cells) == most || win < moves[0].win * (1 - reach)) break;
    if (win < last * (1 - kSame)) cells.push_back(cell);
    last = win;
  }
  return cells;
}

// The model errs more as the sea runs dry, so the search is then wider and deeper. The first few
// guesses are close calls too, but they recur, so the book spreads their cost over many games.
Breadth fitted_to(const Scene& scene, Breadth breadth) {
  constexpr double kDoubtWithNoSea = 1.2;
  constexpr std::size_t kFewClues = 3;
  constexpr double kRarestAtFirst = 0.003;
  const double in_sea = static_cast<double>(scene.unknown_sea()) / scene.board.unknown_cells();
  const double doubt = kDoubtWithNoSea - in_sea;
  breadth.reach *= std::sqrt(doubt);
  breadth.margin *= std::sqrt(doubt);
  breadth.rarest /= doubt;
  if (scene.board.clues().size() <= kFewClues)
    breadth.rarest = std::min(breadth.rarest, kRarestAtFirst);
  return breadth;
}

// Those of each round, deepest last.
std::vector<double> rarest_lines(double last) {
  constexpr double kStep = 3;
  constexpr double kShallowest = 0.5;
  std::vector<double> lines;
  for (double rarest = last; rarest < kShallowest;) {
    lines.insert(lines.begin(), rarest);
    rarest *= kStep;
  }
  return lines;
}

}  // namespace

Lookahead::Lookahead(const Model& model, const Scene& scene, const Effort& effort, Meter& meter)
    : board_(scene.board),
      foresight_(model, scene, meter),
      breadth_(fitted_to(scene, effort.breadth)),
      allowance_(effort.lookahead_work),
      meter_(meter) {}

std::vector<Guess> Lookahead::rank(std::vector<Cell> cells) {
  std::vector<Guess> guesses;
  meter_.within(allowance_, [&] {
    if (cells.empty()) {
      cells =
          favourites(pressing(board_, foresight_.glance()), breadth_.candidates, breadth_.reach);
    }
    for (const Cell cell : cells) guesses.push_back(foresight_.rate(cell, kOneClick));
    part_rivals(guesses);
  });
  sort_best_first(guesses);
  return guesses;
}

// Each round looks further at fewer guesses, until one leads clearly.
void Lookahead::part_rivals(std::vector<Guess>& guesses) {
  constexpr double kNarrowing = 0.72;
  double margin = breadth_.margin;
  for (const double rarest : rarest_lines(breadth_.rarest)) {
    sort_best_first(guesses);
    if (guesses.size() < 2 || guesses[1].win <= guesses[0].win * (1 - margin)) return;
    rate_leaders(guesses, margin, rarest);
    margin *= kNarrowing;
  }
}

// If the leaders fall, those that had been left behind come within the margin again.
void Lookahead::rate_leaders(std::vector<Guess>& guesses, double margin, double rarest) {
  const double old_best = guesses[0].win;
  double new_best = 0;
  for (Guess& guess : guesses) {
    if (guess.win < std::min(old_best, new_best) * (1 - margin)) return;
    guess = foresight_.rate(guess.cell, rarest);
    new_best = std::max(new_best, guess.win);
  }
}

}  // namespace mssolve
