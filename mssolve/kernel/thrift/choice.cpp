#include "thrift/choice.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "thrift/rehearsal.hpp"

namespace mssolve::thrift {
namespace {

struct Rival {
  Option option;
  float rating = 0;
  float rehearsed = 0;  // the sum of the batches' clicks
};

// The favourite comes first. Clicks that are far apart do not compete, as both can be made.
std::vector<Rival> shortlist(const Outlook& outlook, const Rater& rater) {
  constexpr int kMost = 8;
  constexpr float kFurthestBehind = 20;
  Forecast forecast(outlook);
  std::vector<Rival> rivals;
  for (const Option& option : options_of(outlook)) {
    rivals.push_back({option, rater.rate(describe(outlook, forecast, option)).rating});
  }
  if (rivals.empty()) return rivals;
  std::ranges::stable_sort(rivals, std::greater<>(), &Rival::rating);
  const Rival favourite = rivals[0];
  std::erase_if(rivals, [&](const Rival& rival) {
    const Place one = favourite.option.at, other = rival.option.at;
    return rival.rating < favourite.rating - kFurthestBehind ||
           std::abs(outlook.row_of(one) - outlook.row_of(other)) > Stage::kReach ||
           std::abs(outlook.col_of(one) - outlook.col_of(other)) > Stage::kReach;
  });
  rivals.resize(std::min(size_of(rivals), kMost));
  return rivals;
}

}  // namespace

// After each batch of layouts, the rivals that are clearly behind drop out.
std::optional<Option> best_option(const Outlook& outlook, const Rater& rater) {
  constexpr float kClicksPerRating = 0.04F;
  constexpr float kFirstMargin = 0.33F;  // in clicks
  std::vector<Rival> rivals = shortlist(outlook, rater);
  if (rivals.empty()) return std::nullopt;
  if (rivals.size() == 1) return rivals[0].option;
  std::vector<Option> options(rivals.size());
  std::ranges::transform(rivals, options.begin(), &Rival::option);
  Stage stage(outlook, options);
  for (int batch = 0; batch < Stage::kBatches && rivals.size() > 1; ++batch) {
    stage.deal(batch);
    for (Rival& rival : rivals) rival.rehearsed += rehearse(stage, rival.option);
    const auto batches = static_cast<float>(batch + 1);
    const auto cost = [&](const Rival& rival) {
      return rival.rehearsed / batches - kClicksPerRating * rival.rating;
    };
    std::ranges::stable_sort(rivals, {}, cost);
    const float most = cost(rivals[0]) + kFirstMargin / std::sqrt(batches);
    std::erase_if(rivals, [&](const Rival& rival) { return cost(rival) > most; });
  }
  return rivals[0].option;
}

}  // namespace mssolve::thrift
