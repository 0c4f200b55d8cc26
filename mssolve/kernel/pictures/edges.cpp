#include "pictures/edges.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <numeric>
#include <vector>

#include "pictures/lanes.hpp"
#include "support/util.hpp"

namespace mssolve::pictures {
namespace {

using Lines = std::array<const std::uint8_t*, kStrip>;

// So that a faint edge counts nearly as much as a strong one, and a step of one level not at all.
constexpr auto kStrengths = [] {
  std::array<std::uint8_t, 256> strengths{};
  for (int step = 0; step < 255; ++step)
    strengths[step + 1] = (2 * 255 * step + step + 8) / (2 * (step + 8));
  return strengths;
}();

void average(Lines lines, int count, std::uint8_t* MSSOLVE_RESTRICT means) {
  for (int at = 0; at < count; ++at) {
    std::uint16_t sum = kStrip / 2;
    for (const std::uint8_t* line : lines) sum += line[at];
    means[at] = sum / unsigned{kStrip};
  }
}

void subtract(const std::uint8_t* ones, const std::uint8_t* others, int count,
              std::uint8_t* MSSOLVE_RESTRICT steps) {
  for (int at = 0; at < count; ++at)
    steps[at] = std::max(ones[at], others[at]) - std::min(ones[at], others[at]);
}

// By the brightness of a step in each colour, as ITU-R 601 weighs them.
std::uint8_t strength_of(const std::uint8_t* steps) {
  return kStrengths[(19595 * steps[0] + 38470 * steps[1] + 7471 * steps[2] + 32768) >> 16];
}

// Here and below, a last strip that is too thin is filled up with its last pixels.
void upright_edges(Picture picture, Raster<std::uint8_t> strengths) {
  const int length = picture.width * kColours;
  std::vector<std::uint8_t> means(length), steps(length);
  for (int strip = 0; strip < strengths.height; ++strip) {
    Lines lines;
    for (int at = 0; at < kStrip; ++at)
      lines[at] = picture.at(std::min(strip * kStrip + at, picture.height - 1));
    average(lines, length, means.data());
    subtract(means.data(), means.data() + kColours, length - kColours, steps.data() + kColours);
    std::uint8_t* out = strengths.at(strip);
    const std::uint8_t* step = steps.data();
    for (int x = 0; x < picture.width; ++x) out[x] = strength_of(step + x * kColours);
  }
}

void level_edges(Picture picture, Raster<std::uint8_t> strengths) {
  const int length = strengths.height * kStrip * kColours, own = picture.width * kColours;
  std::vector<std::uint8_t> row(length + kStrip * kColours), means(length), above(length),
      steps(length);
  const std::uint8_t *first = row.data(), *step = steps.data();
  for (int y = 0; y < picture.height; ++y) {
    std::copy_n(picture.at(y), own, row.begin());
    for (int at = own; at < length; ++at) row[at] = row[at - kColours];
    // Only every fourth pixel is needed, but vectors make it quicker to take all.
    average({first, first + kColours, first + 2 * kColours, first + 3 * kColours}, length,
            means.data());
    if (y > 0) subtract(means.data(), above.data(), length, steps.data());
    for (int strip = 0; strip < strengths.height; ++strip)
      *strengths.at(strip, y) = strength_of(step + strip * kStrip * kColours);
    std::swap(means, above);
  }
}

// The mean of some strips, smoothed, and so without its two ends.
std::vector<float> profile_of(Raster<const std::uint8_t> strengths, int first, int strips) {
  std::vector<int> sums(strengths.width);
  for (int strip = first; strip < first + strips; ++strip)
    std::transform(sums.begin(), sums.end(), strengths.at(strip), sums.begin(), std::plus());
  std::vector<float> profile(strengths.width - 2);
  const float scale = 1 / (4.F * 255 * strips);
  for (int x = 0; x < size_of(profile); ++x)
    profile[x] = (sums[x] + 2 * sums[x + 1] + sums[x + 2]) * scale;
  return profile;
}

}  // namespace

MSSOLVE_WIDE_VECTORS void strengths_of(Picture picture, Raster<std::uint8_t> upright,
                                       Raster<std::uint8_t> level) {
  upright_edges(picture, upright);
  level_edges(picture, level);
}

MSSOLVE_WIDE_VECTORS void covariances_of(Raster<const std::uint8_t> strengths, Window window,
                                         Raster<float> covariances) {
  std::vector<float> centred(window.length + kLags);
  for (int row = 0; row < covariances.height; ++row) {
    const auto profile = profile_of(strengths, row * window.step / kStrip, window.strips);
    for (int col = 0; col < covariances.width; ++col) {
      const float* part = &profile[col * window.step];
      const float mean = std::accumulate(part, part + window.length, 0.F) / window.length;
      for (int x = 0; x < window.length; ++x) centred[x] = part[x] - mean;
      for (int lag = 0; lag < kLags; lag += kLanes) {
        Lanes sums{};
        for (int x = 0; x < window.length - lag; ++x) sums.add(centred[x], &centred[x + lag]);
        for (int at = 0; at < kLanes; ++at) sums[at] /= std::max(1, window.length - lag - at);
        std::ranges::copy(sums, covariances.at(row, col) + lag);
      }
    }
  }
}

}  // namespace mssolve::pictures
