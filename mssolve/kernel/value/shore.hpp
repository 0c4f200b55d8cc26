// The few cells of the sea that stand for all of it.
#pragma once

#include <vector>

#include "counting/scene.hpp"

namespace mssolve {

// Its corners, and the cells of its rim that lie within two steps of something other than sea.
// Any other cell of the sea is no better a guess than one of these.
class Shore {
 public:
  const std::vector<Cell>& find(const Scene& scene);

 private:
  std::vector<std::uint8_t> kinds_;
  std::vector<std::uint8_t> sums_;
  std::vector<Cell> cells_;
};

}  // namespace mssolve
