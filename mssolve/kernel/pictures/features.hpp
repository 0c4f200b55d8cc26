// What the network that names cells is told about each pixel.
#pragma once

#include "pictures/raster.hpp"

namespace mssolve::pictures {

constexpr int kFeatures = 2 * kColours + 1;
constexpr int kSide = 24;   // pixels of a cell
constexpr int kMargin = 8;  // and round the cells of a sheet

// The colours, their detail squashed so that a faint edge counts, and each cell's ink.
void features_of(Picture sheet, Raster<std::int8_t> features);

}  // namespace mssolve::pictures
