// A layer of the network. Each sum runs in one fixed order, so every processor rounds it alike.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

namespace mssolve {

template <std::size_t N>
struct alignas(64) Vector : std::array<float, N> {};

template <std::size_t N>
void add_to(Vector<N>& sums, const Vector<N>& values) {
  for (std::size_t at = 0; at < N; ++at) sums[at] += values[at];
}

template <std::size_t N>
Vector<N> ramp(const Vector<N>& values) {
  Vector<N> ramped;
  for (std::size_t at = 0; at < N; ++at) ramped[at] = values[at] > 0 ? values[at] : 0;
  return ramped;
}

template <std::size_t In, std::size_t Out>
struct Layer {
  std::array<Vector<Out>, In> matrix;
  Vector<Out> bias;

  Vector<Out> operator()(const std::array<float, In>& inputs) const {
    // About half of all inputs are zero, and are passed over.
    std::array<std::uint8_t, In> places{};
    int count = 0;
    for (std::size_t in = 0; in < In; ++in) {
      places[count] = static_cast<std::uint8_t>(in);
      count += std::bit_cast<std::uint32_t>(inputs[in]) != 0 ? 1 : 0;
    }
    std::array<float, Out> sums = bias;
    for (int at = 0; at < count; ++at) {
      const float input = inputs[places[at]];
      const Vector<Out>& row = matrix[places[at]];
      for (std::size_t out = 0; out < Out; ++out) sums[out] += input * row[out];
    }
    return {sums};
  }
};

}  // namespace mssolve
