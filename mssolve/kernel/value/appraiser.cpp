#include "value/appraiser.hpp"

#include "support/maths.hpp"

namespace mssolve {

const std::vector<Move>& Appraiser::rate_moves(const Model& model, const Scene& scene,
                                               Meter& meter) {
  constexpr double kHopeless = -600;  // below this, a chance would round to nothing
  moves_.clear();
  if (scene.board.unknown_cells() == 0) return moves_;
  survey_.take(scene);
  meter.spend(200 + scene.board.size() / 8 + 50 * survey_.spots().size());
  describe(scene, survey_, features_);
  model.rate(features_, memory_, log_chances_);
  const auto spots = survey_.spots().subspan(features_.first_move());
  for (std::size_t at = 0; at < spots.size(); ++at) {
    const double if_safe = maths::exp(std::clamp(log_chances_[at], kHopeless, 0.0));
    moves_.push_back({spots[at].cell, (1 - spots[at].mine) * if_safe});
  }
  return moves_;
}

}  // namespace mssolve
