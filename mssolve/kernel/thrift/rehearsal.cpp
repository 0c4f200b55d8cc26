#include "thrift/rehearsal.hpp"

#include <algorithm>

namespace mssolve::thrift {
namespace {

constexpr Byte kEven = 64;  // a premium or a rating at which a click breaks even
constexpr Byte kNoClick = 255;
constexpr Byte kHidesBoth = Square::kHidesMine | Square::kHidesSafe;

constexpr auto kEither = [](Byte first, Byte second) -> Byte { return first | second; };
constexpr auto kSum = [](Byte first, Byte second) -> Byte { return first + second; };
constexpr auto kLarger = [](Byte first, Byte second) -> Byte { return std::max(first, second); };

Byte excess(Byte value, Byte floor) { return std::max(value, floor) - floor; }
Byte pick(Byte when, Byte then, Byte otherwise) { return (when & then) | (~when & otherwise); }

// Combines a field of the eight cells beside `part`.
template <Lanes Square::* Field>
Lanes beside(const Stage::Part& part, auto combine) {
  Lanes all;
  for (int lane = 0; lane < kLanes; ++lane) {
    const auto two = [&](int at) {
      return combine((part.beside[at]->*Field)[lane], (part.beside[at + 1]->*Field)[lane]);
    };
    all[lane] = combine(combine(two(0), two(2)), combine(two(4), two(6)));
  }
  return all;
}

// Adds the flags to `clicks`. Returns where an opening may still be spreading.
Lanes make_clicks(const Stage& stage, const Lanes& choice, Lanes& clicks) {
  Byte number = 0;
  for (const Stage::Part& part : stage.clickable) {
    Square& square = *part.square;
    for (int lane = 0; lane < kLanes; ++lane) {
      const Byte is_chosen = all_if(choice[lane] == number);
      square.spills[lane] |= is_chosen & (~square.covered[lane] | square.zero[lane]);
      square.covered[lane] &= ~is_chosen;
    }
    ++number;
  }
  Lanes spreading{}, flags{};
  for (const Stage::Part& part : stage.covered) {
    const Lanes is_hit = beside<&Square::spills>(part, kEither);
    Square& square = *part.square;
    for (int lane = 0; lane < kLanes; ++lane) {
      const Byte is_new = is_hit[lane] & square.covered[lane];
      flags[lane] += is_new & square.mine[lane] & 1;
      square.covered[lane] &= ~is_new;
      square.hides[lane] &= ~is_new;
      square.spills[lane] |= is_new & square.zero[lane];
      spreading[lane] |= is_new & square.zero[lane];
    }
  }
  for (int lane = 0; lane < kLanes; ++lane) clicks[lane] += flags[lane];
  return spreading;
}

// A number decides its unknown cells just when they are all alike, so there is nothing to count.
void deduce_from_singles(const Stage& stage) {
  for (const Stage::Part& part : stage.clues) {
    const Lanes doubt = beside<&Square::hides>(part, kEither);
    Square& square = *part.square;
    for (int lane = 0; lane < kLanes; ++lane) {
      square.solved[lane] =
          ~(square.covered[lane] | square.mine[lane]) & all_if(doubt[lane] != kHidesBoth);
    }
  }
  for (const Stage::Part& part : stage.unknown) {
    const Lanes solved = beside<&Square::solved>(part, kEither);
    Lanes& hides = part.square->hides;
    for (int lane = 0; lane < kLanes; ++lane) hides[lane] &= ~solved[lane];
  }
}

// And a pair decides its ends just when one has no mine and the other has no safe cell.
void deduce_from_pairs(const Stage& stage) {
  for (const auto& [first, second, ends] : stage.pairs) {
    Lanes stays;
    for (int lane = 0; lane < kLanes; ++lane) {
      const Byte near = ends[0]->hides[lane] | ends[1]->hides[lane] | ends[2]->hides[lane];
      const Byte far = ends[3]->hides[lane] | ends[4]->hides[lane] | ends[5]->hides[lane];
      stays[lane] = first->covered[lane] | first->mine[lane] | second->covered[lane] |
                    second->mine[lane] | all_if(static_cast<Byte>(near & far) != 0) |
                    all_if(std::max(near, far) == kHidesBoth);
    }
    for (Square* end : ends) {
      for (int lane = 0; lane < kLanes; ++lane) end->hides[lane] &= stays[lane];
    }
  }
}

Byte is_proved_safe(const Square& square, int lane) {
  return ~square.mine[lane] & all_if(square.hides[lane] == 0);
}

void find_premiums(const Stage& stage) {
  constexpr Byte kForNews = 2;
  constexpr std::int8_t kWorst = -40;
  for (const Stage::Part& part : stage.clues) {
    part.square->doubt = beside<&Square::hides>(part, kEither);
  }
  for (const Stage::Part& part : stage.covered) {
    Square& square = *part.square;
    const Byte if_mine = part.if_mine, if_safe = part.if_safe, if_unknown = part.if_unknown;
    for (int lane = 0; lane < kLanes; ++lane) {
      const Byte safe = if_safe + (all_if(square.doubt[lane] != 0) & kForNews);
      const Byte proved = pick(square.mine[lane], if_mine, safe);
      square.net[lane] =
          square.covered[lane] & pick(all_if(square.hides[lane] == 0), proved, if_unknown);
    }
  }
  for (const Stage::Part& part : stage.clickable) {
    const Lanes net = beside<&Square::net>(part, kSum);
    Square& square = *part.square;
    for (int lane = 0; lane < kLanes; ++lane) {
      const Byte premium = std::max(static_cast<std::int8_t>(net[lane]), kWorst) + kEven - kClick;
      square.premium[lane] = premium & is_proved_safe(square, lane);
    }
  }
}

// A cell is worth opening for itself and for a chord on it. Any click is the worse for a good
// chord beside it, which it would rob.
Lanes choose_clicks(const Stage& stage) {
  Lanes best, choice;
  best.fill(kEven - kClick);
  choice.fill(kNoClick);
  Byte number = 0;
  for (const Stage::Part& part : stage.clickable) {
    const Lanes rival = beside<&Square::premium>(part, kLarger);
    const Square& square = *part.square;
    const Byte own = kEven - kClick - 2 + part.if_safe;
    for (int lane = 0; lane < kLanes; ++lane) {
      const Byte is_ready = all_if(square.doubt[lane] == 0), premium = square.premium[lane];
      const Byte hope = excess(premium, kEven - 8);
      const Byte to_open = own + pick(is_ready, hope, hope / 2 + 3);
      const Byte open = excess(to_open, excess(rival[lane], kEven - 6) / 2);
      const Byte chord = is_ready & all_if(premium > kEven - kClick) &
                         excess(premium, excess(rival[lane], premium) / 2);
      const Byte rating = (pick(square.covered[lane], open, chord) + square.whim[lane]) &
                          is_proved_safe(square, lane);
      choice[lane] = pick(all_if(rating > best[lane]), number, choice[lane]);
      best[lane] = std::max(best[lane], rating);
    }
    ++number;
  }
  return choice;
}

// What is still covered will take a little under a click for each 3BV.
float clicks_left(const Stage& stage) {
  int all = 0, proved = 0;
  for (const Stage::Part& part : stage.covered) {
    const Square& square = *part.square;
    for (int lane = 0; lane < kLanes; ++lane) {
      const Byte bbbv = square.covered[lane] & square.bbbv[lane];
      all += bbbv;
      proved += static_cast<Byte>(bbbv & all_if(square.hides[lane] == 0));
    }
  }
  return static_cast<float>(13 * all + 2 * proved) / (16 * kClick);
}

MSSOLVE_WIDE_VECTORS float play_on(Stage& stage, Byte first) {
  constexpr int kMostTurns = 60;
  stage.reset();
  Lanes choice, clicks;
  choice.fill(first);
  clicks.fill(1);
  for (int turn = 0;; ++turn) {
    const Lanes spreading = make_clicks(stage, choice, clicks);
    deduce_from_singles(stage);
    deduce_from_pairs(stage);
    deduce_from_singles(stage);
    if (turn == kMostTurns) break;
    find_premiums(stage);
    choice = choose_clicks(stage);
    Byte goes_on = 0;
    for (int lane = 0; lane < kLanes; ++lane) {
      choice[lane] |= spreading[lane];  // it waits for the opening
      clicks[lane] += choice[lane] != kNoClick ? 1 : 0;
      goes_on |= spreading[lane] | static_cast<Byte>(~choice[lane]);
    }
    if (goes_on == 0) break;
  }
  int total = 0;
  for (const Byte each : clicks) total += each;
  return (static_cast<float>(total) + clicks_left(stage)) / kLanes;
}

}  // namespace

float rehearse(Stage& stage, const Option& first) {
  const auto found = std::ranges::find(stage.clickable, first.at, &Stage::Part::at);
  return play_on(stage, static_cast<Byte>(found - stage.clickable.begin()));
}

}  // namespace mssolve::thrift
