#include "counting/circle.hpp"

#include <algorithm>
#include <cmath>
#include <complex>
#include <future>

#include "counting/reach.hpp"
#include "counting/tilt.hpp"
#include "support/maths.hpp"

namespace mssolve {
namespace {

using Complex = std::complex<double>;

constexpr double kLogNegligible = -40;  // terms below e^-40 are left out

#ifdef __EMSCRIPTEN__
constexpr auto kSecondThread = std::launch::deferred;  // a page's worker has no threads
#else
constexpr auto kSecondThread = std::launch::async;
#endif

// The library's operators round as they please, and spend their time guarding against infinities.
Complex times(Complex a, Complex b) {
  return {a.real() * b.real() - a.imag() * b.imag(), a.real() * b.imag() + a.imag() * b.real()};
}

double squared_length(Complex a) { return a.real() * a.real() + a.imag() * a.imag(); }

Complex over(Complex a, Complex b) { return times(a, std::conj(b)) * (1 / squared_length(b)); }

Complex power(Complex base, int exponent) {
  Complex result = 1;
  for (; exponent > 0; exponent /= 2, base = times(base, base)) {
    if (exponent % 2 == 1) result = times(result, base);
  }
  return result;
}

// Fourier sums over some of the angles, and the space to compute them in.
struct Sums {
  std::vector<double> leaves;
  double whole = 0;
  double sea_mine = 0;
  double sea_split = 0;
  std::vector<Complex> inner;
  std::vector<Complex> outer;
};

class Circle {
 public:
  Circle(const Circuit& circuit, const Frontier& frontier, Total total, Meter& meter)
      : circuit_(circuit), frontier_(frontier), total_(total), meter_(meter) {}

  bool weigh(Tally& tally) {
    if (!find_saddle()) return false;
    choose_angles();
    const double log_weight = tilt_to(log_z_);
    const Sums sums = sum_angles();
    // The sum is the chance of the total, times the angles. If it is small, it is mostly rounding.
    constexpr double kLeastSum = 0.05;
    if (!(sums.whole > kLeastSum)) return false;

    tally.log_layouts = log_weight + maths::log(sums.whole / angles_) - log_z_ * total_.mines;
    tally.sea = {.mine = sums.sea_mine / sums.whole, .split = sums.sea_split / sums.whole};
    tally.groups.assign(frontier_.groups().size(), Odds{});
    for (std::size_t leaf = 0; leaf < circuit_.leaves.size(); ++leaf) {
      const auto [row, group, mines] = circuit_.leaves[leaf];
      tally.groups[group].add(mines, frontier_.groups()[group].size,
                              sums.leaves[leaf] / sums.whole);
    }
    return true;
  }

 private:
  [[nodiscard]] double sea_density() const { return 1 / (1 + maths::exp(-log_z_)); }

  // Returns the logarithm of the weight of all layouts, of any total.
  double tilt_to(double log_z) {
    std::array<double, kMostNeighbours + 1> powers{};
    for (int mines = 0; mines < size_of(powers); ++mines) powers[mines] = maths::exp(log_z * mines);
    std::vector<double> weights;
    weights.reserve(circuit_.leaves.size());
    for (const auto [row, group, mines] : circuit_.leaves) {
      weights.push_back(choose(frontier_.groups()[group].size, mines) * powers[mines]);
    }
    tilt(circuit_, weights, meter_, tilted_);
    return tilted_.log_weight + total_.sea * maths::log1p(maths::exp(log_z));
  }

  // The mean and the variance of the total under the current tilt.
  [[nodiscard]] std::pair<double, double> moments() const {
    std::vector<std::pair<double, double>> raw(circuit_.rows.size());
    for (const auto& leaf : circuit_.leaves) raw[leaf.row] = {leaf.mines, leaf.mines * leaf.mines};
    for (std::size_t at = 0; at < circuit_.steps.size(); ++at) {
      const auto [out, left, right] = circuit_.steps[at];
      raw[out].first += tilted_.shares[at] * (raw[left].first + raw[right].first);
      raw[out].second += tilted_.shares[at] * (raw[left].second + raw[right].second +
                                               2 * raw[left].first * raw[right].first);
    }
    const auto [mean, square] = raw[circuit_.root];
    const double in_sea = total_.sea * sea_density();
    return {mean + in_sea, std::max(square - mean * mean, 0.0) + in_sea * (1 - sea_density())};
  }

  // Newton's method, inside a shrinking bracket.
  bool find_saddle() {
    constexpr int kMostRounds = 40;
    constexpr double kLongestStride = 3;
    double below = -60;
    double above = 60;
    const int cells = total_.sea + size_of(frontier_.cells());
    log_z_ = maths::log((total_.mines + 0.5) / (cells - total_.mines + 0.5));
    for (int round = 0; round < kMostRounds; ++round) {
      log_weight_ = tilt_to(log_z_);
      const auto [mean, variance] = moments();
      const double missing = total_.mines - mean;
      deviation_ = std::sqrt(variance);
      if (std::abs(missing) <= 0.5 * deviation_ + 1e-6) return true;
      (missing > 0 ? below : above) = log_z_;
      log_z_ += std::clamp(missing / (variance + 1e-9), -kLongestStride, kLongestStride);
      if (log_z_ <= below || log_z_ >= above) log_z_ = (below + above) / 2;
    }
    return false;
  }

  void choose_angles() {
    // With n angles, totals that are n away are mistaken for the real one. Chernoff's bound on
    // each tail says how far away they become negligible.
    const double shift = std::min(9 / (deviation_ + 1e-9), 2.0);
    double distance = 1;
    for (const double sign : {-1.0, 1.0}) {
      const double growth = tilt_to(log_z_ + sign * shift) - log_weight_;
      distance =
          std::max(distance, (growth - sign * shift * total_.mines - kLogNegligible) / shift);
    }
    angles_ = static_cast<int>(distance) / 2 * 2 + 3;  // odd, so that they pair up as conjugates

    // The sea alone damps the wider angles, even with two of its cells set aside.
    const auto damping = [&](int angle) {
      return std::max(total_.sea - 2, 0) * maths::log(squared_length(sea_cell(angle))) / 2;
    };
    used_angles_ = 1;
    while (used_angles_ <= angles_ / 2 && damping(used_angles_) > kLogNegligible) ++used_angles_;
  }

  [[nodiscard]] Complex turn(int angle, std::int64_t mines) const {
    return maths::turn(angle * mines % angles_, angles_);
  }

  [[nodiscard]] Complex sea_cell(int angle) const {
    return 1 - sea_density() + sea_density() * turn(angle, 1);
  }

  Sums sum_angles() {
    // A second thread pays on a large circuit. It always takes the same angles, so the rounding
    // is the same on any machine.
    constexpr std::size_t kStepsWorthAThread = 100'000;
    const bool threaded = circuit_.steps.size() >= kStepsWorthAThread;
    Sums sums;
    Sums other;
    for (int angle = 0; angle < used_angles_; ++angle) {
      std::future<void> second;
      if (threaded && angle + 1 < used_angles_) {
        second = std::async(kSecondThread, [&, angle] { add_angle(angle, other); });
        ++angle;
      }
      add_angle(angle, sums);
      if (second.valid()) second.get();
      meter_.report(0.7, 1, angle + 1, used_angles_);
      meter_.spend(circuit_.steps.size() + circuit_.leaves.size());
    }
    sums.whole += other.whole;
    sums.sea_mine += other.sea_mine;
    sums.sea_split += other.sea_split;
    for (std::size_t at = 0; at < other.leaves.size(); ++at) sums.leaves[at] += other.leaves[at];
    return sums;
  }

  void add_angle(int angle, Sums& sums) const {
    auto& inner = sums.inner;
    auto& outer = sums.outer;
    inner.assign(circuit_.rows.size(), 0);
    outer.assign(circuit_.rows.size(), 0);
    std::array<Complex, kMostNeighbours + 1> turns;
    for (int mines = 0; mines < size_of(turns); ++mines) turns[mines] = turn(angle, mines);
    inner[Circuit::kEmpty] = 1;
    for (const auto& leaf : circuit_.leaves) inner[leaf.row] = turns[leaf.mines];
    for (std::size_t at = 0; at < circuit_.steps.size(); ++at) {
      const auto [out, left, right] = circuit_.steps[at];
      inner[out] += tilted_.shares[at] * times(inner[left], inner[right]);
    }

    const Complex cell = sea_cell(angle);
    const Complex sea = (angle == 0 ? 1.0 : 2.0) * power(cell, total_.sea);
    outer[circuit_.root] = times(sea, std::conj(turn(angle, total_.mines)));
    const Complex whole = times(outer[circuit_.root], inner[circuit_.root]);
    const Complex one_mine = over(times(whole * sea_density(), turns[1]), cell);
    sums.whole += whole.real();
    sums.sea_mine += one_mine.real();
    sums.sea_split += over(one_mine * (1 - sea_density()), cell).real();

    for (std::size_t at = circuit_.steps.size(); at-- > 0;) {
      const auto [out, left, right] = circuit_.steps[at];
      const Complex around = tilted_.shares[at] * outer[out];
      outer[left] += times(around, inner[right]);
      outer[right] += times(around, inner[left]);
    }
    sums.leaves.resize(circuit_.leaves.size());
    for (std::size_t leaf = 0; leaf < circuit_.leaves.size(); ++leaf) {
      const Row row = circuit_.leaves[leaf].row;
      sums.leaves[leaf] += times(inner[row], outer[row]).real();
    }
  }

  const Circuit& circuit_;
  const Frontier& frontier_;
  Total total_;
  Meter& meter_;
  Tilted tilted_;
  double log_z_ = 0;
  double log_weight_ = 0;
  double deviation_ = 0;
  int angles_ = 0;
  int used_angles_ = 0;
};

}  // namespace

bool weigh_on_circle(const Circuit& circuit, const Frontier& frontier, Total total, Meter& meter,
                     Tally& tally) {
  constexpr double kNoise = 1e-7;  // thousands of times the rounding error
  if (!Circle(circuit, frontier, total, meter).weigh(tally)) return false;
  return settle_certainty(circuit, frontier, total, kNoise, tally);
}

}  // namespace mssolve
