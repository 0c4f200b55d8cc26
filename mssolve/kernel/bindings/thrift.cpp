// The call that chooses the next safe clicks, without knowing the mines.
#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/vector.h>

#include <optional>

#include "bindings/answers.hpp"
#include "bindings/call.hpp"
#include "bindings/module.hpp"
#include "thrift/choice.hpp"

namespace mssolve {
namespace {

struct SafeClick {
  nb::object cell;
  bool is_chord = false;
  nb::list flags;
  nb::list opens;
};

void make_rater(thrift::Rater* place, const std::vector<float>& weights) {
  thrift::Rater rater{};
  std::size_t used = 0;
  rater.for_weights([&](float& weight) { weight = weights.at(used++); });
  if (used != weights.size()) throw std::invalid_argument("there are too many weights");
  new (place) thrift::Rater(rater);
}

std::optional<SafeClick> best_safe_click(nb::handle position, const nb::bytes& marks,
                                         const thrift::Rater& rater, double seconds) {
  Call call(position, seconds);
  call.require_plain();
  if (marks.size() != static_cast<std::size_t>(call.board().area())) {
    throw std::invalid_argument("the marks do not fit the size");
  }
  const std::span marked(static_cast<const std::uint8_t*>(marks.data()), marks.size());
  call.count();
  thrift::Outlook outlook;
  const std::optional<thrift::Option> best = Call::unlocked([&] {
    outlook.survey(call.scene(), marked, call.meter());
    return thrift::best_option(outlook, rater);
  });
  if (!best) return std::nullopt;
  const auto cell = [&](int at) { return pair_of(outlook.row_of(at), outlook.col_of(at)); };
  SafeClick click{cell(best->at), best->is_chord, nb::list(), nb::list()};
  for (const thrift::Place at : best->flags) click.flags.append(cell(at));
  for (const thrift::Place at : best->opens) click.opens.append(cell(at));
  return click;
}

}  // namespace

void bind_thrift(nb::module_& module) {
  nb::class_<thrift::Rater>(module, "Rater").def("__init__", &make_rater);
  nb::class_<SafeClick>(module, "SafeClick")
      .def_ro("cell", &SafeClick::cell)
      .def_ro("is_chord", &SafeClick::is_chord)
      .def_ro("flags", &SafeClick::flags)
      .def_ro("opens", &SafeClick::opens);
  module.def("best_safe_click", &best_safe_click);
}

}  // namespace mssolve
