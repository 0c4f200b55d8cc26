// One of NumPy's arrays, as the kernel takes it.
#pragma once

#include <nanobind/ndarray.h>

namespace mssolve {

namespace nb = nanobind;

template <class Item, int kAxes>
using Array = nb::ndarray<Item, nb::ndim<kAxes>, nb::c_contig, nb::device::cpu>;

}  // namespace mssolve
