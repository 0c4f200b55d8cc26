// A small fitted graph network that estimates the chance to win with each click.
// training/value/network.py describes the same sums.
#pragma once

#include <span>
#include <vector>

#include "value/features.hpp"
#include "value/layer.hpp"

namespace mssolve {

class Model {
 public:
  static constexpr int kWidth = 48;  // of a spot's state
  static constexpr int kRounds = 2;  // in which the spots hear of one another
  static constexpr int kHidden = 64;

  using State = Vector<kWidth>;

  // Kept from one position to the next.
  struct Memory {
    std::vector<State> states;
    std::vector<Inputs<kWidth>> inputs;
    std::vector<State> messages;
  };

  // `weights` holds the members of Weights, flattened in order.
  explicit Model(std::span<const float> weights);

  // For each spot from the first move on: the log of the chance to win with it, if it is safe.
  void rate(const Features& features, Memory& memory, std::vector<double>& log_chances) const;

 private:
  struct Weights {
    Vector<kFeatures> lowest;
    Vector<kFeatures> highest;
    Vector<kWidth> debt;
    Vector<kWidth> merit;
    Vector<kHidden> outlook;
    Layer<kSpotFeatures, kWidth> spot;
    std::array<Layer<kWidth, kRelations * kWidth>, kRounds> rounds;
    Layer<kFeatures + 2 * kWidth, kHidden> first;
    Layer<kHidden, kHidden> second;
    Layer<kHidden, kWidth> context;
    Layer<kWidth, kWidth> move;
  };

  void pass_messages(const Features& features, Memory& memory) const;

  Weights weights_{};
};

}  // namespace mssolve
