// What the fitted model is told about a position. Any change here calls for a refit: see
// training/value/fit.py.
#pragma once

#include <array>
#include <vector>

#include "value/survey.hpp"

namespace mssolve {

constexpr int kFeatures = 64;
constexpr int kSpotFeatures = 24;

using SpotFeatures = std::array<float, kSpotFeatures>;  // each from 0 to 1

struct Features {
  double next_safety = 1;  // of the safest cell that teaches something
  std::array<float, kFeatures> whole{};
  std::vector<SpotFeatures> spots;
};

void describe(const Scene& scene, const Survey& survey, Features& features);

SpotFeatures describe_spot(const Scene& scene, const Survey& survey, const Spot& spot);

}  // namespace mssolve
