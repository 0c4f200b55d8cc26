// Each family of calls adds itself to the module. `native.pyi` documents them.
#pragma once

#include <nanobind/nanobind.h>

namespace mssolve {

void bind_batch(nanobind::module_& module);
void bind_clicks(nanobind::module_& module);
void bind_counting(nanobind::module_& module);
void bind_network(nanobind::module_& module);
void bind_pictures(nanobind::module_& module);
void bind_play(nanobind::module_& module);
void bind_thrift(nanobind::module_& module);
void bind_value(nanobind::module_& module);

}  // namespace mssolve
