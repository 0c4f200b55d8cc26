#include "thrift/stage.hpp"

#include <algorithm>

namespace mssolve::thrift {
namespace {

// The cells near the options that a click could be made on, and then the covered ones beside those.
std::pair<std::vector<Place>, int> places_round(const Outlook& outlook,
                                                std::span<const Option> options) {
  std::vector<Place> places;
  std::vector<char> seen(outlook.state.size());
  const auto is_openable = [&](Place at) { return outlook.state[at] <= State::Safe; };
  for (const Option& option : options) {
    outlook.for_square<Stage::kReach>(option.at, [&](Place cell, int, int) {
      if (seen[cell] || outlook.state[cell] > State::Opened) return;
      outlook.for_square<1>(cell, [&](Place at, int, int) {
        if (is_openable(at)) seen[cell] = 1;
      });
      if (seen[cell]) places.push_back(cell);
    });
  }
  const int clickable = size_of(places);
  for (int number = 0; number < clickable; ++number) {
    outlook.for_square<1>(places[number], [&](Place at, int, int) {
      if (seen[at] || (!is_openable(at) && outlook.to_flag[at] == 0)) return;
      seen[at] = 1;
      places.push_back(at);
    });
  }
  return {places, clickable};
}

Byte in_byte(float clicks) { return static_cast<Byte>(static_cast<int>(kClick * clicks + 256.5F)); }

Lanes lanes_of(const Mask& mask, int batch) {
  const std::uint64_t bits = mask.words[batch * kLanes / 64] >> (batch * kLanes % 64);
  Lanes lanes;
  for (int lane = 0; lane < kLanes; ++lane) lanes[lane] = all_if((bits >> lane & 1) != 0);
  return lanes;
}

}  // namespace

Stage::Stage(const Outlook& outlook, std::span<const Option> options)
    : outlook_(outlook), number_of_(outlook.state.size()) {
  const auto [places, clickables] = places_round(outlook, options);
  squares_.resize(places.size() + 1);
  for (int number = 0; number < size_of(places); ++number) number_of_[places[number]] = number + 1;
  for (int number = 0; number < size_of(places); ++number) {
    const Part part = part_at(places[number]);
    if (part.state != State::Opened) covered.push_back(part);
    if (part.state == State::Unknown) unknown.push_back(part);
    if (number >= clickables) continue;
    clickable.push_back(part);
    if (outlook.unknowns[part.at] > 0) clues.push_back(part);
  }
  pair_clues();
}

Stage::Part Stage::part_at(Place at) {
  Part part{at, outlook_.state[at], square_at(at)};
  int count = 0;
  outlook_.for_square<1>(at, [&](Place other, int, int) {
    if (other != at) part.beside[count++] = square_at(other);
  });
  const float worth = outlook_.worth[at], mine = outlook_.mine[at];
  part.if_mine = in_byte(-0.58F - outlook_.untouched[at] / 2);  // other chords may share the flag
  part.if_safe = in_byte(worth / std::max(1 - mine, worth + 1e-4F));
  part.if_unknown = in_byte(0.83F * worth - mine);
  return part;
}

void Stage::pair_clues() {
  const int stride = outlook_.place(1, 0) - outlook_.place(0, 0);
  for (const Part& clue : clues) {
    for (const int along : {1, stride}) {
      if (std::ranges::find(clues, clue.at + along, &Part::at) == clues.end()) continue;
      const int across = stride + 1 - along;
      const Place before = clue.at - along, after = clue.at + 2 * along;
      pairs.push_back({clue.square,
                       square_at(clue.at + along),
                       {square_at(before - across), square_at(before), square_at(before + across),
                        square_at(after - across), square_at(after), square_at(after + across)}});
    }
  }
}

void Stage::deal(int batch) {
  for (const Part& part : covered) {
    const Place at = part.at;
    Square& square = *part.square;
    square.mine = lanes_of(outlook_.mine_in[at], batch);
    square.zero = lanes_of(outlook_.zero_in[at], batch);
    const Lanes lone = lanes_of(outlook_.lone_in[at], batch);
    const float zero = std::max(outlook_.zero[at], 1e-4F);
    const Byte share = in_byte((outlook_.worth[at] - outlook_.lone[at]) / zero);  // of its opening
    for (int lane = 0; lane < kLanes; ++lane) {
      square.bbbv[lane] = (lone[lane] & kClick) | (square.zero[lane] & share);
    }
  }
  for (const Part& part : clickable) {
    for (int lane = 0; lane < kLanes; lane += 8) {
      const std::uint64_t bits = scramble((part.at * kBatches + batch) * kLanes + lane);
      for (int at = 0; at < 8; ++at) {
        part.square->whim[lane + at] = static_cast<Byte>((bits >> 8 * at & 255) * 10 >> 8);
      }
    }
  }
}

void Stage::reset() {
  for (const Part& part : clickable) part.square->spills = {};
  for (const Part& part : covered) {
    part.square->covered.fill(all_if(true));
    part.square->spills = {};
  }
  for (const Part& part : unknown) {
    Square& square = *part.square;
    for (int lane = 0; lane < kLanes; ++lane) {
      square.hides[lane] = square.mine[lane] != 0 ? Square::kHidesMine : Square::kHidesSafe;
    }
  }
}

}  // namespace mssolve::thrift
