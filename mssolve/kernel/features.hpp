// What the fitted model is told about a position.
#pragma once

#include <array>

#include "scene.hpp"

namespace mssolve {

constexpr int kFeatures = 48;

struct Features {
  double next_safety = 1;  // of the safest cell that teaches something
  std::array<float, kFeatures> values{};
};

// Any change here calls for a refit: see benchmarks/fit_value.py.
Features describe(const Scene& scene);

}  // namespace mssolve
