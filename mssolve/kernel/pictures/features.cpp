#include "pictures/features.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <vector>

#include "support/util.hpp"

namespace mssolve::pictures {
namespace {

using Levels = std::vector<std::uint8_t>;

constexpr int kReach = 3;  // pixels that are blurred into one, from each side
constexpr int kBlurred = 2 * kReach + 1;
constexpr int kStrongest = 127;

// Each of `means` is that of some `levels` which lie `step` apart, from its own place on.
void blur(const std::uint8_t* MSSOLVE_RESTRICT levels, int step, int count,
          std::uint8_t* MSSOLVE_RESTRICT means) {
  for (int at = 0; at < count; ++at) {
    std::uint16_t sum = kBlurred / 2;
    for (int other = 0; other < kBlurred; ++other) sum += levels[at + other * step];
    means[at] = sum / unsigned{kBlurred};
  }
}

// Past its edges, a picture goes on as it ends.
Levels blurred(Picture sheet) {
  const int length = sheet.width * kColours;
  Levels line(length + 2 * kReach * kColours), lines((sheet.height + 2 * kReach) * length);
  for (int y = 0; y < sheet.height + 2 * kReach; ++y) {
    const std::uint8_t* row = sheet.at(std::clamp(y - kReach, 0, sheet.height - 1));
    std::copy_n(row, length, &line[kReach * kColours]);
    for (int x = 0; x < kReach; ++x) {
      std::copy_n(row, kColours, &line[x * kColours]);
      std::copy_n(row + length - kColours, kColours, &line[length + (kReach + x) * kColours]);
    }
    blur(line.data(), kColours, length, &lines[y * length]);
  }
  Levels means(sheet.height * length);
  blur(lines.data(), length, size_of(means), means.data());
  return means;
}

// For each step from -255 to 255.
constexpr auto kSquashed = [] {
  std::array<std::int8_t, 511> squashed{};
  for (int at = 0; at < size_of(squashed); ++at) {
    const int step = std::clamp(at - 255, -128, 127);
    squashed[at] = kStrongest * step / (std::max(step, -step) + 12);
  }
  return squashed;
}();

// The median of a sample of a cell's pixels, which keeps clear of its lines.
int ground_of(Picture sheet, int top, int left, int colour) {
  constexpr int kSamples = 6, kFirst = 4, kStep = 3;
  std::array<std::uint8_t, kSamples * kSamples> levels;
  for (int at = 0; at < size_of(levels); ++at) {
    const int y = kFirst + at / kSamples * kStep, x = kFirst + at % kSamples * kStep;
    levels[at] = sheet.at(top + y, left + x)[colour];
  }
  // Bit by bit, which takes no branch that a sort would guess wrongly.
  std::uint8_t median = 0;
  for (int bit = 128; bit > 0; bit /= 2) {
    const std::uint8_t higher = median + bit;
    std::uint8_t below = 0;
    for (const std::uint8_t level : levels) below += level < higher ? 1 : 0;
    median = below <= levels.size() / 2 ? higher : median;
  }
  return median;
}

// From 0 on a cell's ground to `kStrongest` on its sign, whatever their colours are.
void ink(Picture sheet, int top, int left, Raster<std::int8_t> features) {
  constexpr int kRim = 5;     // pixels in which no sign is looked for
  constexpr int kNoise = 90;  // in sixths of a level: fainter ink is not raised to full strength
  const int red = ground_of(sheet, top, left, 0), green = ground_of(sheet, top, left, 1),
            blue = ground_of(sheet, top, left, 2);
  std::array<std::array<int, kSide>, kSide> apart;
  for (int y = 0; y < kSide; ++y) {
    const std::uint8_t* pixel = sheet.at(top + y, left);
    for (int x = 0; x < kSide; ++x, pixel += kColours) {
      apart[y][x] =
          2 * std::abs(pixel[0] - red) + 3 * std::abs(pixel[1] - green) + std::abs(pixel[2] - blue);
    }
  }
  int most = 0;
  for (int y = kRim; y < kSide - kRim; ++y)
    most = std::max(most, *std::max_element(apart[y].begin() + kRim, apart[y].end() - kRim));
  const float gain = kStrongest / static_cast<float>(most + kNoise);
  for (int y = 0; y < kSide; ++y) {
    std::int8_t* inks = features.at(top + y, left) + kFeatures - 1;
    for (int x = 0; x < kSide; ++x)
      inks[x * kFeatures] = std::min(static_cast<int>(apart[y][x] * gain), kStrongest);
  }
}

}  // namespace

MSSOLVE_WIDE_VECTORS void features_of(Picture sheet, Raster<std::int8_t> features) {
  const Levels means = blurred(sheet);
  const std::uint8_t *pixel = sheet.values, *mean = means.data();
  for (std::int8_t* own = features.values; own != features.at(features.height); own += kFeatures) {
    for (int colour = 0; colour < kColours; ++colour, ++pixel, ++mean) {
      const int level = *pixel;
      own[kColours + colour] = kSquashed[255 + level - *mean];
      own[colour] = level - 128;
    }
    own[kFeatures - 1] = 0;
  }
  for (int top = kMargin; top + kSide + kMargin <= sheet.height; top += kSide) {
    for (int left = kMargin; left + kSide + kMargin <= sheet.width; left += kSide)
      ink(sheet, top, left, features);
  }
}

}  // namespace mssolve::pictures
