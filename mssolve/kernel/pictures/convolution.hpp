// One layer of the networks that read pictures.
#pragma once

#include "pictures/raster.hpp"

namespace mssolve::pictures {

struct Convolution {
  const float* weights;  // a row for each value in a window, and then the bias
  int high;              // the window
  int wide;
  int down;  // the steps between windows
  int across;
  float floor;  // of the outputs
};

void convolve(const Convolution& layer, Raster<const float> inputs, Raster<float> outputs);

}  // namespace mssolve::pictures
