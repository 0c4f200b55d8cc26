// One of NumPy's arrays, as the kernel takes it.
#pragma once

#include <nanobind/ndarray.h>

#include <stdexcept>

namespace mssolve {

namespace nb = nanobind;

template <class Item, int kAxes>
using Array = nb::ndarray<Item, nb::ndim<kAxes>, nb::c_contig, nb::device::cpu>;

inline void require_fit(bool fits) {
  if (!fits) throw std::invalid_argument("the arrays do not fit one another");
}

}  // namespace mssolve
