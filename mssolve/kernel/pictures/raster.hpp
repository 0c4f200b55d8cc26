// A view of a picture, or of anything else with rows of places that hold a few values each.
#pragma once

#include <cstddef>
#include <cstdint>

namespace mssolve::pictures {

template <typename Value>
struct Raster {
  Value* values;
  int height;
  int width;
  int depth;

  [[nodiscard]] Value* at(std::ptrdiff_t y, std::ptrdiff_t x = 0) const {
    return values + (y * width + x) * depth;
  }
};

constexpr int kColours = 3;
using Picture = Raster<const std::uint8_t>;  // red, green and blue

}  // namespace mssolve::pictures
