// The edges in a picture, and how they repeat.
#pragma once

#include "pictures/raster.hpp"

namespace mssolve::pictures {

constexpr int kStrip = 4;  // pixels are averaged over so much of an edge's length
constexpr int kLags = 48;

// From 0 to 255, for each strip and for the edge before each of its pixels. The strips of `upright`
// run across the picture, and those of `level` run down it.
void strengths_of(Picture picture, Raster<std::uint8_t> upright, Raster<std::uint8_t> level);

struct Window {
  int strips;
  int length;
  int step;  // pixels from one to the next, both ways
};

// The autocovariance along each window, at `kLags` lags, of strengths taken from 0 to 1.
void covariances_of(Raster<const std::uint8_t> strengths, Window window, Raster<float> covariances);

}  // namespace mssolve::pictures
