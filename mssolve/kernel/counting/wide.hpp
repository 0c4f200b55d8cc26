// A non-negative number with a double's precision and no overflow or underflow.
#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "support/maths.hpp"

namespace mssolve {

class Wide {
 public:
  Wide() = default;
  explicit Wide(double value) : digits_(value) {
    while (digits_ >= kBase) carry();
    for (; digits_ > 0 && digits_ < 1; --exponent_) digits_ *= kBase;
  }

  friend Wide operator*(Wide a, Wide b) {
    a.digits_ *= b.digits_;
    a.exponent_ += b.exponent_;
    a.carry();
    return a;
  }

  Wide& operator+=(Wide other) {
    if (other.digits_ == 0) return *this;
    if (digits_ == 0 || other.exponent_ > exponent_) std::swap(*this, other);
    const int behind = exponent_ - other.exponent_;
    if (behind == 0) digits_ += other.digits_;
    if (behind == 1) digits_ += other.digits_ / kBase;
    carry();
    return *this;
  }

  friend bool is_zero(Wide a) { return a.digits_ == 0; }

  friend double ratio(Wide a, Wide b) {
    const double digits = a.digits_ / b.digits_;
    const int ahead = a.exponent_ - b.exponent_;
    return ahead == 0 ? digits : std::ldexp(digits, kBaseBits * std::clamp(ahead, -8, 8));
  }

  friend double log_of(Wide a) {
    return maths::log(a.digits_) + std::numbers::ln2 * kBaseBits * a.exponent_;
  }

 private:
  static constexpr int kBaseBits = 256;
  static constexpr double kBase = 0x1p256;

  void carry() {
    if (digits_ < kBase) return;
    digits_ /= kBase;
    ++exponent_;
  }

  double digits_ = 0;  // 0, or in [1, kBase)
  int exponent_ = 0;
};

inline bool is_zero(double a) { return a == 0; }
inline double ratio(double a, double b) { return a / b; }
inline double log_of(double a) { return maths::log(a); }

}  // namespace mssolve
