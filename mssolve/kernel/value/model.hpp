// A small fitted network that estimates the chance to win from a position.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstring>
#include <span>
#include <stdexcept>

#include "support/maths.hpp"
#include "value/features.hpp"

// Where the loader can choose, it takes a copy with wider vectors. Both round alike.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
#define MSSOLVE_WIDE_VECTORS __attribute__((target_clones("avx2", "default"), flatten))
#else
#define MSSOLVE_WIDE_VECTORS
#endif

namespace mssolve {

class Model {
 public:
  static constexpr int kSpotScores = 32;
  static constexpr int kInputs = kFeatures + kSpotScores;
  static constexpr int kFirst = 64;
  static constexpr int kSecond = 32;

  // `weights` holds the members of Weights, flattened in order.
  explicit Model(std::span<const float> weights) {
    if (weights.size_bytes() != sizeof weights_) throw std::invalid_argument("wrong model size");
    std::memcpy(&weights_, weights.data(), sizeof weights_);
  }

  [[nodiscard]] MSSOLVE_WIDE_VECTORS double win_chance(const Features& features) const {
    // Each spot is scored alone, and the scores are added up.
    std::array<float, kSpotScores> sums{};
    for (const SpotFeatures& spot : features.spots) {
      const auto scores = weights_.spot(spot);
      for (int at = 0; at < kSpotScores; ++at) sums[at] += std::max(scores[at], 0.0F);
    }
    std::array<float, kInputs> inputs{};
    for (int at = 0; at < kFeatures; ++at) {
      // Outside the range that it was fitted on, a network says anything.
      inputs[at] = std::clamp(features.whole[at], weights_.lowest[at], weights_.highest[at]);
    }
    for (int at = 0; at < kSpotScores; ++at) inputs[kFeatures + at] = std::sqrt(1 + sums[at]) - 1;
    const auto hidden = smooth_ramp(weights_.second(smooth_ramp(weights_.first(inputs))));
    const double logit = weights_.last(hidden)[0] + weights_.direct(inputs)[0];
    return features.next_safety / (1 + maths::exp(-logit));
  }

 private:
  template <std::size_t Inputs, std::size_t Outputs>
  struct Layer {
    std::array<std::array<float, Outputs>, Inputs> matrix;
    std::array<float, Outputs> bias;

    std::array<float, Outputs> operator()(const std::array<float, Inputs>& inputs) const {
      std::array<float, Outputs> outputs = bias;
      for (std::size_t in = 0; in < Inputs; ++in) {
        for (std::size_t out = 0; out < Outputs; ++out)
          outputs[out] += inputs[in] * matrix[in][out];
      }
      return outputs;
    }
  };

  struct Weights {
    std::array<float, kFeatures> lowest;
    std::array<float, kFeatures> highest;
    Layer<kSpotFeatures, kSpotScores> spot;
    Layer<kInputs, kFirst> first;
    Layer<kFirst, kSecond> second;
    Layer<kSecond, 1> last;
    Layer<kInputs, 1> direct;
  };

  // Rival clicks lead to near-equal inputs, and a kink would add noise.
  template <std::size_t N>
  static std::array<float, N> smooth_ramp(std::array<float, N> values) {
    for (float& value : values) value = (value + std::sqrt(value * value + 1) - 1) / 2;
    return values;
  }

  Weights weights_{};
};

// Applies a model to scenes, and keeps the memory that this needs.
class Appraiser {
 public:
  const Features& describe(const Scene& scene) {
    survey_.take(scene);
    mssolve::describe(scene, survey_, features_);
    return features_;
  }

  double win_chance(const Model& model, const Scene& scene) {
    return scene.board.unknown_cells() == 0 ? 1 : model.win_chance(describe(scene));
  }

 private:
  Survey survey_;
  Features features_;
};

}  // namespace mssolve
