// The calls that go over every pixel of a picture.
#include <nanobind/nanobind.h>

#include <limits>
#include <stdexcept>

#include "bindings/array.hpp"
#include "bindings/module.hpp"
#include "pictures/convolution.hpp"
#include "pictures/edges.hpp"
#include "pictures/features.hpp"

namespace mssolve {
namespace {

using pictures::kStrip;

template <class Item, class... Traits>
pictures::Raster<Item> raster_of(const nb::ndarray<Item, Traits...>& array) {
  if (array.size() == 0 || array.size() > std::numeric_limits<int>::max() / 2)
    throw std::invalid_argument("an array is empty or too large");
  const auto length = [&](std::size_t axis) {
    return axis < array.ndim() ? static_cast<int>(array.shape(axis)) : 1;
  };
  return {array.data(), length(0), length(1), length(2)};
}

bool holds(int length, int window, int step, int windows) {
  return window > 0 && window <= length && step > 0 && windows == (length - window) / step + 1;
}

void convolve(const Array<const float, 3>& values, const Array<const float, 2>& weights, int high,
              int wide, int down, int across, float floor, const Array<float, 3>& out) {
  const auto inputs = raster_of(values);
  const auto outputs = raster_of(out);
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

void edge_strengths(const Array<const std::uint8_t, 3>& pixels,
                    const Array<std::uint8_t, 2>& upright_out,
                    const Array<std::uint8_t, 2>& level_out) {
  const auto picture = raster_of(pixels);
  const auto upright = raster_of(upright_out), level = raster_of(level_out);
  require_fit(picture.depth == pictures::kColours && upright.width == picture.width &&
              level.width == picture.height && holds(picture.height, 1, kStrip, upright.height) &&
              holds(picture.width, 1, kStrip, level.height));
  const nb::gil_scoped_release release;
  pictures::strengths_of(picture, upright, level);
}

void edge_covariances(const Array<const std::uint8_t, 2>& edges, int strips, int length, int step,
                      const Array<float, 3>& out) {
  const auto strengths = raster_of(edges);
  const auto covariances = raster_of(out);
  require_fit(step % kStrip == 0 && covariances.depth == pictures::kLags &&
              holds(strengths.height, strips, step / kStrip, covariances.height) &&
              holds(strengths.width - 2, length, step, covariances.width));
  const nb::gil_scoped_release release;
  pictures::covariances_of(strengths, {strips, length, step}, covariances);
}

}  // namespace

void bind_pictures(nb::module_& module) {
  module.attr("SHEET_FEATURES") = pictures::kFeatures;
  module.attr("SHEET_SIDE") = pictures::kSide;
  module.attr("SHEET_MARGIN") = pictures::kMargin;
  module.attr("EDGE_STRIP") = kStrip;
  module.attr("EDGE_LAGS") = pictures::kLags;
  module.def("convolve", &convolve);
  module.def("edge_covariances", &edge_covariances);
  module.def("edge_strengths", &edge_strengths);
  module.def("sheet_features", &sheet_features);
}

}  // namespace mssolve
