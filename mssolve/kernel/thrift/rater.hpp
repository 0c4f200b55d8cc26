// The fitted model that rates an option: the higher, the fewer clicks the whole game should take.
#pragma once

#include "thrift/options.hpp"
#include "value/layer.hpp"

namespace mssolve::thrift {

struct Rater {
  static constexpr int kWide = 96, kNarrow = 32;

  Layer<kFeatures, kWide> first;
  Layer<kWide, kNarrow> second;
  Vector<kNarrow> last;
  Vector<kFeatures> direct;

  struct Pass {
    Vector<kWide> wide;
    Vector<kNarrow> narrow;
    float rating = 0;
  };

  [[nodiscard]] Pass rate(const Features& features) const {
    Pass pass;
    pass.wide = ramp(first(features));
    pass.narrow = ramp(second(pass.wide));
    for (int at = 0; at < kNarrow; ++at) pass.rating += last[at] * pass.narrow[at];
    for (int at = 0; at < kFeatures; ++at) pass.rating += direct[at] * features[at];
    return pass;
  }

  // In the order in which they are stored. The first layer needs no bias: a feature is constant.
  void for_weights(auto&& visit) {
    const auto each = [&](auto& weights) {
      for (float& weight : weights) visit(weight);
    };
    for (auto& row : first.matrix) each(row);
    for (auto& row : second.matrix) each(row);
    each(second.bias);
    each(last);
    each(direct);
  }
};

}  // namespace mssolve::thrift
