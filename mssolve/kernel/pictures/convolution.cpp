#include "pictures/convolution.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "pictures/lanes.hpp"
#include "support/util.hpp"

namespace mssolve::pictures {
namespace {

constexpr int kWindows = 4;  // are summed at once, which just fills the registers

// A window has `lines` of `length` values, which start `stride` apart.
std::array<Lanes, kWindows> sums_of(const std::array<const float*, kWindows>& windows, int lines,
                                       int length, int stride, const std::vector<Lanes>& panel) {
  Lanes first = panel.back(), second = first, third = first, fourth = first;
  const Lanes* weights = panel.data();
  for (int start = 0; start < lines * stride; start += stride) {
    for (int at = start; at < start + length; ++at, ++weights) {
      first.add(windows[0][at], weights->data());
      second.add(windows[1][at], weights->data());
      third.add(windows[2][at], weights->data());
      fourth.add(windows[3][at], weights->data());
    }
  }
  return {first, second, third, fourth};
}

}  // namespace

MSSOLVE_FUSED_VECTORS void convolve(const Convolution& layer, Raster<const float> inputs,
                                    Raster<float> outputs) {
  const int length = layer.wide * inputs.depth, places = outputs.height * outputs.width;
  std::vector<Lanes> panel(layer.high * length + 1);
  for (int channel = 0; channel < outputs.depth; channel += kLanes) {
    const int channels = std::min(kLanes, outputs.depth - channel);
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
