// A few sums that a compiler keeps in its vector registers.
#pragma once

#include <array>

namespace mssolve::pictures {

constexpr int kLanes = 16;

struct alignas(64) Lanes : std::array<float, kLanes> {
  void add(float factor, const float* values) {
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC unroll 4  // or it unrolls this loop whole, and vectorises the caller's
#endif
    for (int at = 0; at < kLanes; ++at) (*this)[at] += factor * values[at];
  }
};

}  // namespace mssolve::pictures
