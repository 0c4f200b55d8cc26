// Applies a model to scenes, and keeps the memory that this needs.
#pragma once

#include <vector>

#include "value/model.hpp"

namespace mssolve {

struct Move {
  Cell cell = 0;
  double win = 0;
};

class Appraiser {
 public:
  // The free moves that will tell something, or else the guesses, with the model's chance to win
  // for each. There are none once every cell is decided.
  const std::vector<Move>& rate_moves(const Model& model, const Scene& scene, Meter& meter);

  // Of the last scene that had moves.
  [[nodiscard]] const Features& features() const { return features_; }

 private:
  Survey survey_;
  Features features_;
  Model::Memory memory_;
  std::vector<double> log_chances_;
  std::vector<Move> moves_;
};

}  // namespace mssolve
