#include "bindings/module.hpp"

#include "bindings/call.hpp"

NB_MODULE(native, module) {
  using namespace mssolve;
  nb::set_leak_warnings(false);  // cached models live until the interpreter exits
  const nb::exception<TooHard> too_hard(module, "TooHardError");
  const nb::exception<OutOfTime> out_of_time(module, "OutOfTimeError");
  const nb::exception<NoLayout> no_layout(module, "NoLayoutError");
  module.attr("PROVED_SAFE") = kProvedSafe;
  bind_batch(module);
  bind_clicks(module);
  bind_counting(module);
  bind_network(module);
  bind_pictures(module);
  bind_play(module);
  bind_thrift(module);
  bind_value(module);
}
