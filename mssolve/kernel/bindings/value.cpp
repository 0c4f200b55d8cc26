// The calls that show the model's view of a position, and what it was told.
#include <nanobind/nanobind.h>
#include <nanobind/stl/vector.h>

#include "bindings/answers.hpp"
#include "bindings/call.hpp"
#include "bindings/module.hpp"
#include "play/foresight.hpp"

namespace mssolve {
namespace {

// The bytes are the arrays of Features.
struct Appraisal {
  double win = 1;
  nb::object moves = nb::tuple();
  int guesses = 0;
  nb::bytes whole{""};
  nb::bytes spots{""};
  nb::bytes others{""};
  nb::bytes starts{""};
};

nb::bytes bytes_of(const auto& values) {
  return nb::bytes(values.data(), std::span(values).size_bytes());
}

Appraisal appraise(nb::handle position, const Model& model) {
  Call call(position, kForever);
  call.count();
  Appraiser appraiser;
  const std::vector<Move>& moves = appraiser.rate_moves(model, call.scene(), call.meter());
  if (moves.empty()) return {};
  std::vector<Cell> cells(moves.size());
  std::ranges::transform(moves, cells.begin(), &Move::cell);
  const Features& features = appraiser.features();
  return {std::ranges::max(moves, {}, &Move::win).win,
          rows_and_cols(call.board(), cells),
          features.guesses,
          bytes_of(features.whole),
          bytes_of(features.spots),
          bytes_of(features.links.others()),
          bytes_of(features.links.starts())};
}

double foresee(nb::handle position, int row, int col, const Model& model) {
  Call call(position, kForever);
  const Cell cell = call.cell_at(row, col);
  call.count();
  if (call.board().state(cell) > State::Safe) throw nb::value_error("the cell cannot be opened");
  return Foresight(model, call.scene(), call.meter()).rate(cell, kOneClick).win;
}

}  // namespace

void bind_value(nb::module_& module) {
  nb::class_<Model>(module, "Model").def(nb::init<std::vector<float>>());
  nb::class_<Appraisal>(module, "Appraisal")
      .def_ro("win", &Appraisal::win)
      .def_ro("moves", &Appraisal::moves)
      .def_ro("guesses", &Appraisal::guesses)
      .def_ro("whole", &Appraisal::whole)
      .def_ro("spots", &Appraisal::spots)
      .def_ro("others", &Appraisal::others)
      .def_ro("starts", &Appraisal::starts);
  module.def("appraise", &appraise);
  module.def("foresee", &foresee);
}

}  // namespace mssolve
