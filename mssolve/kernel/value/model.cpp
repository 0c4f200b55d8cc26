#include "value/model.hpp"

#include <cmath>
#include <cstring>
#include <stdexcept>

#include "support/util.hpp"

namespace mssolve {
namespace {

template <std::size_t N>
float dot(const Vector<N>& first, const Vector<N>& second) {
  constexpr std::size_t kLanes = 8;
  std::array<float, kLanes> lanes{};
  for (std::size_t at = 0; at < N; at += kLanes) {
    for (std::size_t lane = 0; lane < kLanes; ++lane)
      lanes[lane] += first[at + lane] * second[at + lane];
  }
  float sum = 0;
  for (const float lane : lanes) sum += lane;
  return sum;
}

}  // namespace

Model::Model(std::span<const float> weights) {
  if (weights.size_bytes() != sizeof weights_) throw std::invalid_argument("wrong model size");
  std::memcpy(&weights_, weights.data(), sizeof weights_);
}

void Model::pass_messages(const Features& features, Memory& memory) const {
  auto& [states, inputs, messages] = memory;
  const int spots = size_of(features.spots);
  states.resize(spots);
  inputs.resize(std::max(spots, size_of(inputs)));
  messages.resize(inputs.size());
  for (int spot = 0; spot < spots; ++spot) states[spot] = weights_.spot(features.spots[spot]);
  for (const auto& round : weights_.rounds) {
    for (int spot = 0; spot < spots; ++spot) inputs[spot].take(ramp(states[spot]));
    // One relation at a time, since the fastest cache cannot hold the weights of all.
    for (int relation = 0; relation < kRelations; ++relation) {
      for (int spot = 0; spot < spots; ++spot) {
        if (features.links.of(spot, relation).empty()) continue;  // links hold both ways
        round.apply(inputs[spot], messages[spot], relation * kWidth);
      }
      for (int spot = 0; spot < spots; ++spot) {
        for (const int other : features.links.of(spot, relation))
          add_to(states[spot], messages[other]);
      }
    }
  }
  for (State& state : states) state = ramp(state);
}

MSSOLVE_WIDE_VECTORS void Model::rate(const Features& features, Memory& memory,
                                      std::vector<double>& log_chances) const {
  constexpr float kMostSpots = 256;  // a larger position is summed up as if it were shrunk
  pass_messages(features, memory);
  const int spots = size_of(features.spots);
  std::array<State, 2> sums{};  // of the guesses, and of the free moves
  for (int spot = 0; spot < spots; ++spot)
    add_to(sums[spot < features.guesses ? 0 : 1], memory.states[spot]);
  const float scale = std::min(1.0F, kMostSpots / static_cast<float>(spots));
  for (State& kind : sums) {
    for (float& sum : kind) sum *= scale;
  }

  Vector<kFeatures + 2 * kWidth> inputs{};
  for (int at = 0; at < kFeatures; ++at) {
    // Outside the range that it was fitted on, a network says anything.
    inputs[at] = std::clamp(features.whole[at], weights_.lowest[at], weights_.highest[at]);
  }
  for (int at = 0; at < 2 * kWidth; ++at)
    inputs[kFeatures + at] = std::sqrt(1 + sums[at / kWidth][at % kWidth]) - 1;
  const auto hidden = ramp(weights_.second(ramp(weights_.first(inputs))));
  // Risks in different places multiply, so their logs add up.
  const double shared = dot(hidden, weights_.outlook) - dot(sums[0], weights_.debt);
  const State context = weights_.context(hidden);
  log_chances.clear();
  for (int spot = features.first_move(); spot < spots; ++spot) {
    State move = weights_.move(memory.states[spot]);
    add_to(move, context);
    log_chances.push_back(shared + dot(ramp(move), weights_.merit));
  }
}

}  // namespace mssolve
