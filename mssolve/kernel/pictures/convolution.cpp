#include "pictures/convolution.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <vector>

#include "pictures/lanes.hpp"
#include "support/util.hpp"

namespace mssolve::pictures {
namespace {

constexpr int kWindows = 4;  // are summed at once, which just fills the registers

// A window has `lines` of `length` values, which start `stride` apart.
std::array<Lanes, kWindows> sums_of(const float* const* windows, int lines, int length, int stride,
                                    const std::vector<Lanes>& panel) {
  // Each has a name, since GCC would keep an array of them in memory.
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

// All but the last lanes are full, and a copy whose length the compiler knows is far quicker.
void copy_lanes(const float* from, int count, float* to) {
  if (count >= kLanes) {
    std::memcpy(to, from, sizeof(Lanes));
  } else {
    std::copy_n(from, count, to);
  }
}

}  // namespace

MSSOLVE_FUSED_VECTORS void convolve(const Convolution& layer, Raster<const float> inputs,
                                    Raster<float> outputs) {
  const int length = layer.wide * inputs.depth, places = outputs.height * outputs.width;
  std::vector<const float*> windows(places + kWindows, inputs.values);
  for (int y = 0; y < outputs.height; ++y) {
    for (int x = 0; x < outputs.width; ++x)
      windows[y * outputs.width + x] = inputs.at(y * layer.down, x * layer.across);
  }
  std::vector<Lanes> panel(layer.high * length + 1);
  for (int channel = 0; channel < outputs.depth; channel += kLanes) {
    const int channels = outputs.depth - channel;
    for (int row = 0; row < size_of(panel); ++row)
      copy_lanes(layer.weights + row * outputs.depth + channel, channels, panel[row].data());
    for (int first = 0; first < places; first += kWindows) {
      auto sums = sums_of(&windows[first], layer.high, length, inputs.width * inputs.depth, panel);
      for (int at = 0; at < std::min(kWindows, places - first); ++at) {
        for (float& sum : sums[at]) sum = std::max(sum, layer.floor);
        copy_lanes(sums[at].data(), channels, outputs.at(0, first + at) + channel);
      }
    }
  }
}

}  // namespace mssolve::pictures
