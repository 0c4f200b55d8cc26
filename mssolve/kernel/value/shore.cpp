#include "value/shore.hpp"

#include <algorithm>

namespace mssolve {
namespace {

// The sum over a cell's neighbours counts those in the sea, and above that, those on land.
constexpr std::uint8_t kWater = 1;
constexpr std::uint8_t kLand = 16;

void sum_neighbours(const std::uint8_t* MSSOLVE_RESTRICT kinds, std::uint8_t* MSSOLVE_RESTRICT sums,
                    int size, int stride) {
  for (Cell cell = stride + 1; cell < size - stride - 1; ++cell) {
    std::uint8_t sum = 0;
    for (const int step :
         {-stride - 1, -stride, -stride + 1, -1, 1, stride - 1, stride, stride + 1})
      sum += kinds[cell + step];
    sums[cell] = kinds[cell] == kWater ? sum : kMostNeighbours;
  }
}

}  // namespace

const std::vector<Cell>& Shore::find(const Scene& scene) {
  constexpr int kRim = 5;  // neighbours in the sea
  constexpr int kCorner = 3;
  const Board& board = scene.board;
  kinds_.resize(board.size());
  std::ranges::transform(board.states(), kinds_.begin(), [](State state) {
    return state == State::Unknown ? kWater : all_if(state != State::Outside) & kLand;
  });
  for (const Cell cell : scene.counter.frontier().cells()) kinds_[cell] = kLand;
  sums_.assign(board.size(), kMostNeighbours);
  sum_neighbours(kinds_.data(), sums_.data(), board.size(), board.stride());

  cells_.clear();
  for (Cell cell = 0; cell < board.size(); ++cell) {
    const int afloat = sums_[cell] % kLand;
    if (afloat > kRim) continue;
    const auto by_land = [&](int step) { return sums_[cell + step] >= kLand; };
    if (afloat <= kCorner || by_land(0) || std::ranges::any_of(board.steps(), by_land))
      cells_.push_back(cell);
  }
  return cells_;
}

}  // namespace mssolve
