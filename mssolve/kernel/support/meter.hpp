// Work is counted, not timed, so that a position gets the same answer on a busy machine.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <exception>
#include <functional>
#include <limits>
#include <utility>

namespace mssolve {

using Work = std::int64_t;  // roughly, ten nanoseconds

// The position needs more memory or work than is allowed.
struct TooHard : std::exception {
  [[nodiscard]] const char* what() const noexcept override { return "too hard to count"; }
};

class Meter {
 public:
  // Called now and then with the share done. It stops the work by throwing.
  using Heartbeat = std::function<void(double)>;

  explicit Meter(Heartbeat heartbeat) : heartbeat_(std::move(heartbeat)) {}

  [[nodiscard]] Work spent() const { return spent_; }

  void spend(std::integral auto work) {
    spent_ += static_cast<Work>(work);
    if (spent_ >= next_check_) check();
  }

  // For a pass that is linear in the board: it is not charged here, but can be interrupted.
  void tick(Work work) {
    next_beat_ -= work;
    if (spent_ >= next_beat_) check();
  }

  // Runs `task`, which is cut short if it needs more than `allowance`. Returns whether it finished.
  bool within(Work allowance, auto&& task) {
    const Work outer_limit = std::exchange(limit_, std::min(limit_, spent_ + allowance));
    next_check_ = std::min(next_beat_, limit_);
    bool finished = true;
    try {
      task();
    } catch (const TooHard&) {
      finished = false;
    }
    limit_ = outer_limit;
    return finished;
  }

  // Marks `part` of `whole` as done, in a stage that spans the shares `from` to `to`.
  void report(double from, double to, std::integral auto part, std::integral auto whole) {
    done_ = from + (to - from) * static_cast<double>(part) / static_cast<double>(whole);
  }

 private:
  static constexpr Work kBeatEvery = 2'000'000;

  void check() {
    if (spent_ >= next_beat_) {
      next_beat_ = spent_ + kBeatEvery;
      heartbeat_(done_);
    }
    next_check_ = std::min(next_beat_, limit_);
    if (spent_ >= limit_) throw TooHard();
  }

  Heartbeat heartbeat_;
  Work spent_ = 0;
  Work next_beat_ = kBeatEvery;
  Work limit_ = std::numeric_limits<Work>::max();
  Work next_check_ = kBeatEvery;
  double done_ = 0;
};

}  // namespace mssolve
