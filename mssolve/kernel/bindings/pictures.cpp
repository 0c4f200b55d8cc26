// The calls that go over every pixel of a picture.
#include <nanobind/nanobind.h>

#include <limits>
#include <stdexcept>

#include "bindings/array.hpp"
#include "bindings/module.hpp"
#include "pictures/convolution.hpp"
#include "pictures/features.hpp"

namespace mssolve {
namespace {

template <class Item>
pictures::Raster<Item> raster_of(const Array<Item, 3>& array) {
  if (array.size() == 0 || array.size() > std::numeric_limits<int>::max() / 2)
    throw std::invalid_argument("an array is empty or too large");
  const auto length = [&](int axis) { return static_cast<int>(array.shape(axis)); };
  return {array.data(), length(0), length(1), length(2)};
}

void require_fit(bool fits) {
  if (!fits) throw std::invalid_argument("the arrays do not fit one another");
}

void convolve(const Array<const float, 3>& values, const Array<const float, 2>& weights, int high,
              int wide, int down, int across, float floor, const Array<float, 3>& out) {
  const auto inputs = raster_of(values);
  const auto outputs = raster_of(out);
  const auto holds = [](int length, int window, int step, int windows) {
    return window > 0 && window <= length && step > 0 && windows == (length - window) / step + 1;
  };
  require_fit(holds(inputs.height, high, down, outputs.height) &&
              holds(inputs.width, wide, across, outputs.width) &&
              weights.shape(0) == high * wide * values.shape(2) + 1 &&
              weights.shape(1) == out.shape(2));
  const nb::gil_scoped_release release;
  pictures::convolve({weights.data(), high, wide, down, across, floor}, inputs, outputs);
}

void sheet_features(const Array<const std::uint8_t, 3>& pixels, const Array<std::int8_t, 3>& out) {
  const auto sheet = raster_of(pixels);
  const auto features = raster_of(out);
  require_fit(sheet.height == features.height && sheet.width == features.width &&
              sheet.depth == pictures::kColours && features.depth == pictures::kFeatures);
  const nb::gil_scoped_release release;
  pictures::features_of(sheet, features);
}

}  // namespace

void bind_pictures(nb::module_& module) {
  module.attr("SHEET_FEATURES") = pictures::kFeatures;
  module.attr("SHEET_SIDE") = pictures::kSide;
  module.attr("SHEET_MARGIN") = pictures::kMargin;
  module.def("convolve", &convolve);
  module.def("sheet_features", &sheet_features);
}

}  // namespace mssolve
