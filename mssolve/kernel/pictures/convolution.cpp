#include "pictures/convolution.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "support/util.hpp"

namespace mssolve::pictures {
namespace {

// So many channels of so many windows are summed at once, which just fills the registers.
constexpr int kChannels = 16;
constexpr int kWindows = 4;

struct alignas(64) Channels : std::array<float, kChannels> {};

void add(Channels& sums, float input, const Channels& weights) {
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC unroll 4  // or it unrolls this loop whole, and vectorises the wrong one
#endif
  for (int at = 0; at < kChannels; ++at) sums[at] += input * weights[at];
}

// A window has `lines` of `length` values, which start `stride` apart.
std::array<Channels, kWindows> sums_of(const std::array<const float*, kWindows>& windows, int lines,
                                       int length, int stride, const std::vector<Channels>& panel) {
  Channels first = panel.back(), second = first, third = first, fourth = first;
  const Channels* weights = panel.data();
  for (int start = 0; start < lines * stride; start += stride) {
    for (int at = start; at < start + length; ++at, ++weights) {
      add(first, windows[0][at], *weights);
      add(second, windows[1][at], *weights);
      add(third, windows[2][at], *weights);
      add(fourth, windows[3][at], *weights);
    }
  }
  return {first, second, third, fourth};
}

}  // namespace

MSSOLVE_FUSED_VECTORS void convolve(const Convolution& layer, Raster<const float> inputs,
                                    Raster<float> outputs) {
  const int length = layer.wide * inputs.depth, places = outputs.height * outputs.width;
  std::vector<Channels> panel(layer.high * length + 1);
  for (int channel = 0; channel < outputs.depth; channel += kChannels) {
    const int channels = std::min(kChannels, outputs.depth - channel);
    for (int row = 0; row < size_of(panel); ++row)
      std::copy_n(layer.weights + row * outputs.depth + channel, channels, panel[row].begin());
    for (int first = 0; first < places; first += kWindows) {
      std::array<const float*, kWindows> windows;
      for (int at = 0; at < kWindows; ++at) {
        const int place = std::min(first + at, places - 1);
        windows[at] =
            inputs.at(place / outputs.width * layer.down, place % outputs.width * layer.across);
      }
      const auto sums = sums_of(windows, layer.high, length, inputs.width * inputs.depth, panel);
      for (int at = 0; at < std::min(kWindows, places - first); ++at) {
        float* out = outputs.at(0, first + at) + channel;
        for (int lane = 0; lane < channels; ++lane)
          out[lane] = std::max(sums[at][lane], layer.floor);
      }
    }
  }
}

}  // namespace mssolve::pictures
