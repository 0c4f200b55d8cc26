// Many positions in one call. It shares nothing with another call, so threads do not wait.
#include <nanobind/nanobind.h>
#include <nanobind/stl/vector.h>

#include <limits>

#include "bindings/array.hpp"
#include "bindings/module.hpp"
#include "counting/scene.hpp"

namespace mssolve {
namespace {

struct Uncounted {
  std::vector<int> impossible;
  std::vector<int> hard;
};

void write_chances(const Scene& scene, double* chances) {
  const Board& board = scene.board;
  // By state. Every unknown cell passes for the sea at first, which saves a branch for each.
  const std::array by_state{scene.counter.tally().sea.mine, 0.0,
                            std::numeric_limits<double>::quiet_NaN(), 1.0};
  const int cols = board.cols();
  for (int row = 0; row < board.rows(); ++row) {
    const Cell first = board.cell_at(row, 0);
    for (int col = 0; col < cols; ++col) {
      chances[row * cols + col] = by_state[static_cast<std::size_t>(board.state(first + col))];
    }
  }
  for (const Cell cell : scene.counter.frontier().cells()) {
    chances[board.row_of(cell) * cols + board.col_of(cell)] = scene.counter.odds(cell).mine;
  }
}

Uncounted count_each(const Array<const std::uint8_t, 3>& cells, const Array<const int, 1>& mines,
                     const Array<double, 3>& chances, Work allowance, nb::handle progress) {
  require_fit(mines.size() == cells.shape(0) && chances.size() == cells.size() && cells.size() > 0);
  const auto rows = static_cast<int>(cells.shape(1));
  const auto cols = static_cast<int>(cells.shape(2));
  const std::size_t size = cells.shape(1) * cells.shape(2);
  Meter meter([&](double done) {
    const nb::gil_scoped_acquire lock;
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
    if (!progress.is_none()) progress(done);
  });
  const nb::gil_scoped_release release;
  Scene scene;
  Uncounted uncounted;
  for (int at = 0; at < size_of(mines); ++at) {
    scene.board.load(rows, cols, {cells.data() + at * size, size}, mines(at), true);
    bool fits = false;
    if (!meter.within(allowance, [&] { fits = scene.counter.count(scene.board, meter); })) {
      uncounted.hard.push_back(at);
    } else if (fits) {
      write_chances(scene, chances.data() + at * size);
    } else {
      uncounted.impossible.push_back(at);
    }
  }
  return uncounted;
}

}  // namespace

void bind_batch(nb::module_& module) {
  nb::class_<Uncounted>(module, "Uncounted")
      .def_ro("impossible", &Uncounted::impossible)
      .def_ro("hard", &Uncounted::hard);
  module.def("count_each", &count_each, nb::arg(), nb::arg(), nb::arg().noconvert(), nb::arg(),
             nb::arg().none());
}

}  // namespace mssolve
