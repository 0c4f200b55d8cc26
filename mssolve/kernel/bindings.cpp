// The Python face of the kernel. `_kernel.pyi` documents it.
#include <nanobind/nanobind.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/vector.h>

#include "answers.hpp"
#include "call.hpp"
#include "estimate.hpp"
#include "safest.hpp"
#include "strong.hpp"

namespace mssolve {
namespace {

constexpr double kForever = std::numeric_limits<double>::infinity();

nb::object chance_if(bool exists, double chance) {
  return exists ? nb::object(nb::float_(chance)) : nb::object(nb::none());
}

nb::object analyse(nb::handle position, bool trust_flags, double seconds, nb::handle progress) {
  Call call(position, seconds, progress, trust_flags);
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

nb::object prove(nb::handle position, int clues_at_once, double seconds) {
  Call call(position, seconds);
  Board& board = call.board();
  const bool fits = Call::unlocked([&] {
    if (clues_at_once == 0) return call.scene().counter.prove(board, call.meter());
    if (clues_at_once == 2) board.apply_pair_rule();
    return board.consistent();
  });
  if (!fits) throw NoLayout();
  return describe_cells(board, call.values(), nb::none(), [](Cell) { return Py_None; });
}

nb::object approximate(nb::handle position, int margin, double seconds, nb::handle progress) {
  Call call(position, seconds, progress);
  Board& board = call.board();
  const Estimate found = Call::unlocked([&] {
    board.apply_pair_rule();
    if (!board.consistent() || board.mines_left() < 0 ||
        board.mines_left() > board.unknown_cells()) {
      throw NoLayout();
    }
    return estimate(board, margin, call.meter());
  });
  nb::object chance;
  const nb::object sea = chance_if(found.sea >= 0, found.sea);
  return describe_cells(board, call.values(), sea, [&](Cell cell) {
    chance = nb::float_(found.mine[cell]);
    return chance.ptr();
  });
}

nb::object outcomes(nb::handle position, int row, int col, double seconds) {
  Call call(position, seconds);
  const Board& board = call.board();
  if (row < 0 || row >= board.rows() || col < 0 || col >= board.cols()) throw nb::index_error();
  call.count();
  const Cell cell = board.cell_at(row, col);
  const auto known = std::ranges::count_if(
      board.steps(), [&](int step) { return board.state(cell + step) == State::Mine; });
  std::vector<std::pair<int, double>> numbers;
  if (board.state(cell) <= State::Safe) {
    Call::unlocked([&] {
      call.scene().for_outcomes(cell, call.spare()[0], call.meter(), [&](int mines, double chance) {
        numbers.emplace_back(known + mines, chance);
        return true;
      });
    });
  }
  return nb::make_tuple(call.scene().mine(cell), numbers);
}

// The safe cells, or else the result of `guess`.
nb::object turn(Call& call, auto&& guess) {
  const Board& board = call.board();
  std::vector<Cell> cells = board.safe_cells();
  std::ranges::sort(cells);
  const bool stuck = cells.empty() && board.unknown_cells() > 0;
  if (stuck) cells.push_back(Call::unlocked(guess));
  return nb::make_tuple(rows_and_cols(board, cells), stuck);
}

nb::object play_heuristic(nb::handle position) {
  Call call(position, kForever);
  const Board& board = call.board();
  if (!board.consistent() || board.mines_left() < 0 || board.mines_left() > board.unknown_cells()) {
    throw NoLayout();
  }
  return turn(call, [&] { return locally_safest(board); });
}

nb::object play_safest(nb::handle position, Work allowance) {
  Call call(position, kForever);
  call.count();
  return turn(call, [&] { return safest(call.scene(), call.spare()[0], allowance, call.meter()); });
}

nb::object play_strong(nb::handle position, const Model& model, const Effort& effort) {
  Call call(position, kForever);
  call.count();
  return turn(call, [&] {
    return choose_guess(call.scene(), call.spare(), model, effort, call.meter()).guesses[0].cell;
  });
}

nb::object safest_cell(nb::handle position, Work allowance, double seconds) {
  Call call(position, seconds);
  call.count();
  if (call.board().unknown_cells() == 0 && call.board().safe_cells().empty()) return nb::none();
  return row_and_col(call.board(), Call::unlocked([&] {
                       return safest(call.scene(), call.spare()[0], allowance, call.meter());
                     }));
}

nb::object rank(nb::handle position, const Model& model, const Effort& effort, double seconds) {
  Call call(position, seconds);
  call.count();
  const Scene& scene = call.scene();
  const Choice choice = Call::unlocked([&] {
    if (scene.board.unknown_cells() == 0) return Choice{};
    if (!scene.board.safe_cells().empty())
      return Choice{Basis::Endgame, solve_endgame(scene, effort, call.meter())};
    return choose_guess(scene, call.spare(), model, effort, call.meter());
  });
  nb::list guesses;
  for (const Guess& guess : choice.guesses) {
    guesses.append(nb::make_tuple(row_and_col(scene.board, guess.cell), guess.win, guess.progress));
  }
  return nb::make_tuple(choice.basis, guesses, choice.forced);
}

nb::object appraise(nb::handle position, const Model& model) {
  Call call(position, kForever);
  call.count();
  if (call.board().unknown_cells() == 0)
    return nb::make_tuple(1.0, 1.0, nb::bytes(""), nb::bytes(""));
  Appraiser appraiser;
  const Features& features = appraiser.describe(call.scene());
  return nb::make_tuple(
      model.win_chance(features), features.next_safety,
      nb::bytes(features.whole.data(), sizeof features.whole),
      nb::bytes(features.spots.data(), sizeof(SpotFeatures) * features.spots.size()));
}

void bind_types(nb::module_& module) {
  using namespace nb::literals;
  const nb::exception<TooHard> too_hard(module, "TooHardError");
  const nb::exception<OutOfTime> out_of_time(module, "OutOfTimeError");
  const nb::exception<NoLayout> no_layout(module, "NoLayoutError");
  nb::enum_<Basis>(module, "Basis")
      .value("ENDGAME", Basis::Endgame)
      .value("POCKET", Basis::Pocket)
      .value("COIN_FLIP", Basis::CoinFlip)
      .value("LOOKAHEAD", Basis::Lookahead)
      .value("SAFETY", Basis::Safety);
  nb::class_<Model>(module, "Model").def(nb::init<std::vector<float>>());
  nb::class_<Effort>(module, "Effort")
      .def(
          "__init__",
          [](Effort* effort, int candidates, int finalists, int replies, double margin,
             Work lookahead_work, int endgame_layouts, Work endgame_work, bool coin_flips,
             int runners_up) {
            new (effort) Effort{{candidates, finalists, replies, margin},
                                lookahead_work,
                                endgame_layouts,
                                endgame_work,
                                coin_flips,
                                runners_up};
          },
          "candidates"_a, "finalists"_a, "replies"_a, "margin"_a, "lookahead_work"_a,
          "endgame_layouts"_a, "endgame_work"_a, "coin_flips"_a, "runners_up"_a);
}

}  // namespace
}  // namespace mssolve

NB_MODULE(_kernel, module) {
  using namespace mssolve;
  nb::set_leak_warnings(false);  // cached models live until the interpreter exits
  bind_types(module);
  module.attr("PROVED_SAFE") = kProvedSafe;
  module.def("analyse", &analyse, nb::arg(), nb::arg(), nb::arg(), nb::arg().none());
  module.def("prove", &prove);
  module.def("estimate", &approximate, nb::arg(), nb::arg(), nb::arg(), nb::arg().none());
  module.def("outcomes", &outcomes);
  module.def("play_heuristic", &play_heuristic);
  module.def("play_safest", &play_safest);
  module.def("play_strong", &play_strong);
  module.def("safest", &safest_cell);
  module.def("rank", &rank);
  module.def("appraise", &appraise);
}
