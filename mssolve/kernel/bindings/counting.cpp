// The calls that count, prove and estimate.
#include <nanobind/nanobind.h>
#include <nanobind/stl/map.h>

#include <map>

#include "bindings/answers.hpp"
#include "bindings/call.hpp"
#include "bindings/module.hpp"
#include "counting/estimate.hpp"

namespace mssolve {
namespace {

nb::object chance_if(bool exists, double chance) {
  return exists ? nb::object(nb::float_(chance)) : nb::object(nb::none());
}

template <bool kTrustFlags>
Answer analyse(nb::handle position, double seconds, nb::handle progress) {
  Call call(position, seconds, progress, kTrustFlags);
  call.count();
  const Scene& scene = call.scene();
  const Tally& tally = scene.counter.tally();
  const nb::object sea = chance_if(scene.counter.sea() > 0, tally.sea.mine);
  std::vector<nb::object> shared(tally.groups.size() + 1);
  shared[0] = sea;
  return describe_cells(scene.board, call.values(), sea, [&](Cell cell) {
    nb::object& chance = shared[scene.group_of(cell) + 1];
    if (!chance.is_valid()) chance = nb::float_(scene.mine(cell));
    return chance.ptr();
  });
}

nb::object safe_cells(nb::handle position, Work allowance) {
  Call call(position, kForever, nb::none(), false);
  call.meter().within(allowance, [&] { call.count(); });
  return rows_and_cols(call.board(), call.board().safe_cells());
}

Answer prove(nb::handle position, int clues_at_once, double seconds) {
  Call call(position, seconds);
  Board& board = call.board();
  const bool fits = Call::unlocked([&] {
    if (clues_at_once == 2 && !board.apply_pair_rule(call.meter())) throw TooHard();
    return board.consistent();
  });
  if (!fits) throw NoLayout();
  return describe_cells(board, call.values(), nb::none(), [](Cell) { return Py_None; });
}

Answer approximate(nb::handle position, int margin, double seconds, nb::handle progress) {
  Call call(position, seconds, progress);
  Board& board = call.board();
  const Estimate found = Call::unlocked([&] {
    board.apply_pair_rule(call.meter());
    if (!board.plausible()) throw NoLayout();
    return estimate(board, margin, call.meter());
  });
  nb::object chance;
  const nb::object sea = chance_if(found.sea >= 0, found.sea);
  return describe_cells(board, call.values(), sea, [&](Cell cell) {
    chance = nb::float_(found.mine[cell]);
    return chance.ptr();
  });
}

struct Outcomes {
  double mine = 0;
  std::map<int, double> numbers;
};

Outcomes outcomes(nb::handle position, int row, int col, double seconds) {
  Call call(position, seconds);
  const Board& board = call.board();
  const Cell cell = call.cell_at(row, col);
  call.count();
  const int known = board.mines_beside(cell);
  Outcomes found{board.state(cell) == State::Outside ? 0 : call.scene().mine(cell), {}};
  if (board.state(cell) <= State::Safe) {
    Call::unlocked([&] {
      call.scene().for_outcomes(cell, call.spare(), call.meter(), [&](int mines, double chance) {
        found.numbers[known + mines] = chance;
        return true;
      });
    });
  }
  return found;
}

}  // namespace

void bind_counting(nb::module_& module) {
  nb::class_<Answer>(module, "Answer")
      .def_ro("probabilities", &Answer::probabilities)
      .def_ro("safe", &Answer::safe)
      .def_ro("mines", &Answer::mines)
      .def_ro("sea", &Answer::sea)
      .def_ro("unproved_flags", &Answer::unproved_flags);
  nb::class_<Outcomes>(module, "Outcomes")
      .def_ro("mine", &Outcomes::mine)
      .def_ro("numbers", &Outcomes::numbers);
  module.def("analyse", &analyse<true>, nb::arg(), nb::arg(), nb::arg().none());
  module.def("analyse_unflagged", &analyse<false>, nb::arg(), nb::arg(), nb::arg().none());
  module.def("safe_cells", &safe_cells);
  module.def("prove", &prove);
  module.def("estimate", &approximate, nb::arg(), nb::arg(), nb::arg(), nb::arg().none());
  module.def("outcomes", &outcomes);
}

}  // namespace mssolve
