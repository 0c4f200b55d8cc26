// Which spots hear of one another in the model.
#pragma once

#include <span>
#include <vector>

#include "value/survey.hpp"

namespace mssolve {

// Itself, side by side, corner to corner, and beside one clue. Each holds both ways.
constexpr int kRelations = 4;

class Links {
 public:
  void find(const Scene& scene, std::span<const Spot> spots);

  [[nodiscard]] std::span<const int> of(int spot, int relation) const {
    const int list = spot * kRelations + relation;
    return std::span(others_).subspan(starts_[list], starts_[list + 1] - starts_[list]);
  }

  // All the lists, end to end.
  [[nodiscard]] const std::vector<int>& others() const { return others_; }
  [[nodiscard]] const std::vector<int>& starts() const { return starts_; }

 private:
  std::vector<int> others_;
  std::vector<int> starts_;
  std::vector<int> spot_at_;    // by cell
  std::vector<int> last_mate_;  // by spot
};

}  // namespace mssolve
