// What the fitted model is told about a position. Any change here calls for a refit: see
// training/value/fit.py.
#pragma once

#include <array>
#include <vector>

#include "value/links.hpp"
#include "value/survey.hpp"

namespace mssolve {

constexpr int kFeatures = 64;
constexpr int kSpotFeatures = 48;

using SpotFeatures = std::array<float, kSpotFeatures>;  // each from 0 to about 1

struct Features {
  std::array<float, kFeatures> whole{};
  std::vector<SpotFeatures> spots;
  Links links;
  int guesses = 0;  // the spots that come before the free moves

  // The next click is on this spot or a later one: a free move, if there is one.
  [[nodiscard]] int first_move() const { return guesses < size_of(spots) ? guesses : 0; }
};

// Fills an array from its start.
template <std::size_t N>
class Writer {
 public:
  explicit Writer(std::array<float, N>& values) : values_(values) {}
  void operator()(auto... values) { ((values_.at(next_++) = static_cast<float>(values)), ...); }

 private:
  std::array<float, N>& values_;
  std::size_t next_ = 0;
};

void describe(const Scene& scene, const Survey& survey, Features& features);

void describe_spots(const Scene& scene, const Survey& survey, std::vector<SpotFeatures>& features);

}  // namespace mssolve
