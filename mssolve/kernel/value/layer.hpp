// A layer of the network. Each sum runs in one fixed order, so every processor rounds it alike.
#pragma once

#include <array>
#include <span>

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

// What a layer takes. About half of all inputs are zero, and are passed over.
template <std::size_t N>
struct Inputs {
  Vector<N> values;
  std::array<int, N> nonzero;
  unsigned count;

  void take(const std::array<float, N>& from) {
    std::array<int, N> used;
    for (std::size_t at = 0; at < N; ++at) {
      values[at] = from[at];
      used[at] = from[at] != 0 ? 1 : 0;
    }
    unsigned found = 0;
#ifdef __GNUC__
#pragma GCC unroll 16
#endif
    for (int at = 0; at < static_cast<int>(N); ++at) {
      nonzero[found] = at;
      found += used[at];
    }
    count = found;
  }
};

template <std::size_t In, std::size_t Out>
struct Layer {
  std::array<Vector<Out>, In> matrix;
  Vector<Out> bias;

  // The outputs from `first` on, which should be few enough for their sums to stay in registers.
  template <std::size_t N>
  void apply(const Inputs<In>& inputs, Vector<N>& outputs, std::size_t first = 0) const {
    std::array<float, N> sums;
    for (std::size_t out = 0; out < N; ++out) sums[out] = bias[first + out];
    for (const int place : std::span(inputs.nonzero).first(inputs.count)) {
      const float input = inputs.values[place];
      const float* row = &matrix[place][first];
      for (std::size_t out = 0; out < N; ++out) sums[out] += input * row[out];
    }
    for (std::size_t out = 0; out < N; ++out) outputs[out] = sums[out];
  }

  Vector<Out> operator()(const std::array<float, In>& values) const {
    Inputs<In> inputs;
    inputs.take(values);
    Vector<Out> outputs;
    apply(inputs, outputs);
    return outputs;
  }
};

}  // namespace mssolve
