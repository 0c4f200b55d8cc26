// A small fitted network that estimates the chance to win from a position.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstring>
#include <span>
#include <stdexcept>

#include "features.hpp"

namespace mssolve {

class Model {
 public:
  static constexpr int kFirst = 64;
  static constexpr int kSecond = 32;

  // `weights` holds the members of Weights, flattened in order.
  explicit Model(std::span<const float> weights) {
    if (weights.size_bytes() != sizeof weights_) throw std::invalid_argument("wrong model size");
    std::memcpy(&weights_, weights.data(), sizeof weights_);
  }

  [[nodiscard]] double win_chance(const Scene& scene) const {
    return scene.board.unknown_cells() == 0 ? 1 : win_chance(describe(scene));
  }

  [[nodiscard]] double win_chance(const Features& features) const {
    // Outside the range that it was fitted on, a network says anything.
    std::array<float, kFeatures> inputs{};
    for (int at = 0; at < kFeatures; ++at) {
      inputs[at] = std::clamp(features.values[at], weights_.lowest[at], weights_.highest[at]);
    }
    const auto hidden = bend(weights_.second(bend(weights_.first(inputs))));
    const double logit = weights_.last(hidden)[0] + weights_.direct(inputs)[0];
    return features.next_safety / (1 + std::exp(-logit));
  }

 private:
  template <std::size_t Inputs, std::size_t Outputs>
  struct Layer {
    std::array<std::array<float, Outputs>, Inputs> matrix;
    std::array<float, Outputs> bias;

    std::array<float, Outputs> operator()(const std::array<float, Inputs>& inputs) const {
      std::array<float, Outputs> outputs = bias;
      for (std::size_t in = 0; in < Inputs; ++in) {
        for (std::size_t out = 0; out < Outputs; ++out) outputs[out] += inputs[in] * matrix[in][out];
      }
      return outputs;
    }
  };

  struct Weights {
    std::array<float, kFeatures> lowest;
    std::array<float, kFeatures> highest;
    Layer<kFeatures, kFirst> first;
    Layer<kFirst, kSecond> second;
    Layer<kSecond, 1> last;
    Layer<kFeatures, 1> direct;
  };

  // A smooth ramp: rival clicks lead to near-equal inputs, and a kink would add noise.
  template <std::size_t N>
  static std::array<float, N> bend(std::array<float, N> values) {
    for (float& value : values) value = (value + std::sqrt(value * value + 1) - 1) / 2;
    return values;
  }

  Weights weights_{};
};

}  // namespace mssolve
