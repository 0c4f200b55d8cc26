// Turns a board into the Python objects of an answer, as cheaply as the C API allows.
#pragma once

#include <nanobind/nanobind.h>

#include <array>
#include <vector>

#include "board/board.hpp"

namespace mssolve {

namespace nb = nanobind;

inline nb::object checked(PyObject* made) {
  if (made == nullptr) throw nb::python_error();
  return nb::steal(made);
}

// On a board of ordinary size each pair is made once, and kept until the process ends.
inline nb::object pair_of(int row, int col) {
  constexpr int kSide = 64;
  static std::array<std::array<PyObject*, kSide>, kSide> made{};
  if (row >= kSide || col >= kSide) return nb::make_tuple(row, col);
  PyObject*& pair = made[row][col];
  if (pair == nullptr) pair = nb::make_tuple(row, col).release().ptr();
  return nb::borrow(pair);
}

inline nb::object row_and_col(const Board& board, Cell cell) {
  return pair_of(board.row_of(cell), board.col_of(cell));
}

inline nb::object rows_and_cols(const Board& board, const std::vector<Cell>& cells) {
  nb::object tuple = checked(PyTuple_New(size_of(cells)));
  for (int at = 0; at < size_of(cells); ++at) {
    NB_TUPLE_SET_ITEM(tuple.ptr(), at, row_and_col(board, cells[at]).release().ptr());
  }
  return tuple;
}

struct Answer {
  nb::object probabilities;
  nb::object safe;
  nb::object mines;  // without a flag
  nb::object sea;
  nb::object unproved_flags;
};

// `chance_of` gives an unknown cell's probability.
Answer describe_cells(const Board& board, const std::uint8_t* values, nb::handle sea,
                      auto&& chance_of) {
  const nb::float_ zero(0.0);
  const nb::float_ one(1.0);
  const nb::object grid = checked(PyList_New(board.rows()));
  const nb::object safe = checked(PyFrozenSet_New(nullptr));
  const nb::object mines = checked(PyFrozenSet_New(nullptr));
  const nb::object doubted = checked(PyFrozenSet_New(nullptr));
  for (int row = 0; row < board.rows(); ++row) {
    PyObject* line = checked(PyList_New(board.cols())).release().ptr();
    NB_LIST_SET_ITEM(grid.ptr(), row, line);
    const Cell first = board.cell_at(row, 0);
    for (int col = 0; col < board.cols(); ++col, ++values) {
      const auto add_to = [&](nb::handle set) {
        if (PySet_Add(set.ptr(), pair_of(row, col).ptr()) != 0) throw nb::python_error();
      };
      const State state = board.state(first + col);
      PyObject* chance = Py_None;
      if (state == State::Unknown) {
        chance = chance_of(first + col);
        if (*values == kFlag) add_to(doubted);
      } else if (state == State::Mine) {
        chance = one.ptr();
        if (*values != kFlag) add_to(mines);
      } else if (state == State::Safe) {
        chance = zero.ptr();
        add_to(*values == kFlag ? doubted : safe);
      }
      NB_LIST_SET_ITEM(line, col, Py_NewRef(chance));
    }
  }
  return {grid, safe, mines, nb::borrow(sea), doubted};
}

}  // namespace mssolve
