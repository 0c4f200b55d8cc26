#include "support/maths.hpp"

#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <numbers>

namespace mssolve::maths {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr int kFractionBits = 52;
constexpr int kExponentBias = 1023;

// A number of twice the precision, as a sum.
struct Fine {
  double high = 0;
  double low = 0;
};

Fine exact_sum(double a, double b) {
  const double sum = a + b;
  const double part = sum - a;
  return {sum, (a - (sum - part)) + (b - part)};
}

// Two parts of 26 bits, whose products are exact.
Fine halves(double a) {
  const double spread = a * (0x1p27 + 1);
  const double high = spread - (spread - a);
  return {high, a - high};
}

Fine operator+(Fine a, Fine b) {
  const Fine sum = exact_sum(a.high, b.high);
  return exact_sum(sum.high, sum.low + (a.low + b.low));
}

Fine operator*(Fine a, Fine b) {
  const Fine x = halves(a.high);
  const Fine y = halves(b.high);
  const double product = a.high * b.high;
  const double lost = x.high * y.high - product + x.high * y.low + x.low * y.high + x.low * y.low;
  return exact_sum(product, lost + (a.high * b.low + a.low * b.high));
}

Fine quotient(double a, double b) { return {a / b, (Fine{a} + Fine{a / b} * Fine{-b}).high / b}; }

// ln(a / b) = 2 atanh((a - b) / (a + b)), for whole numbers with a ratio from 1 to 2.
Fine log_ratio(int a, int b) {
  const Fine base = quotient(a - b, a + b);
  Fine sum;
  Fine power = base;
  for (int odd = 1; power.high > 0x1p-80; odd += 2, power = power * base * base) {
    sum = sum + power * quotient(2, odd);
  }
  return sum;
}

// Leaves the high part so few bits that its multiples, and their sums, are exact.
Fine coarse(Fine a) {
  const double high = std::floor(a.high * 0x1p34) * 0x1p-34;
  return {high, a.high - high + a.low};
}

constexpr int kSteps = 128;  // of each table, from 1 to 2

struct Tables {
  struct Logarithm {
    double inverse;  // of the step, cut to nine bits
    Fine value;      // -ln(inverse)
  };
  std::array<Logarithm, kSteps + 1> logarithms{};
  std::array<Fine, kSteps> powers{};  // 2^(step / kSteps), with `low` as a share of `high`
  Fine ln2 = coarse(log_ratio(2, 1));
  Fine log2e;

  Tables() {
    for (int step = 0; step <= kSteps; ++step) {
      constexpr int kUnit = 512;
      const int inverse = (2 * kUnit * kSteps / (kSteps + step) + 1) / 2;
      logarithms[step] = {static_cast<double>(inverse) / kUnit, coarse(log_ratio(kUnit, inverse))};
    }
    const Fine unit = log_ratio(2, 1);
    constexpr double kLog2e = std::numbers::log2e;
    log2e = {kLog2e, (Fine{1} + unit * Fine{-kLog2e}).high * kLog2e};
    Fine ratio{1};  // e^(ln 2 / kSteps), by its series
    for (int term = 12; term > 0; --term)
      ratio = Fine{1} + ratio * unit * quotient(1, kSteps * term);
    Fine power{1};
    for (Fine& entry : powers) {
      entry = {power.high, power.low / power.high};
      power = power * ratio;
    }
  }
};

// NOLINTNEXTLINE(bugprone-throwing-static-initialization): it is only arithmetic
const Tables kTables;

// For a positive, normal x = 2^octave * digits: a step of the table brings the digits near 1.
inline Fine fine_log(double x) {
  constexpr std::uint64_t kOne = std::uint64_t{kExponentBias} << kFractionBits;
  constexpr std::uint64_t kFraction = (std::uint64_t{1} << kFractionBits) - 1;
  const auto bits = std::bit_cast<std::uint64_t>(x);
  const double octave = static_cast<int>(bits >> kFractionBits) - kExponentBias;
  const std::uint64_t fraction = bits & kFraction;
  const auto& [inverse, value] =
      kTables.logarithms[(fraction / (kFraction / kSteps / 2 + 1) + 1) / 2];
  const auto digits = std::bit_cast<double>(kOne | fraction);
  const auto leading = std::bit_cast<double>(kOne | (fraction >> 26U << 26U));
  const double r = (leading * inverse - 1) + (digits - leading) * inverse;
  const double square = r * r;
  const double series = (r * (1.0 / 3) - 0.5) + square * (r * 0.2 - 0.25) +
                        square * square * (r * (1.0 / 7) - 1.0 / 6 - square * 0.125);
  const double whole = octave * kTables.ln2.high + value.high;
  const double high = whole + r;
  return {high, (whole - high + r) + (octave * kTables.ln2.low + value.low) + square * series};
}

bool is_ordinary(double x) { return x >= std::numeric_limits<double>::min() && x < kInfinity; }

// Both series, for an angle of at most an eighth of a turn.
std::complex<double> cos_and_sin(double angle) {
  double cos = 1;
  double sin = 1;
  for (int term = 18; term > 0; term -= 2) {
    cos = 1 - cos * angle * angle / (term * (term - 1));
    sin = 1 - sin * angle * angle / (term * (term + 1));
  }
  return {cos, sin * angle};
}

}  // namespace

double exp(double x) {
  constexpr int kOctaves = 1100;  // past the range of a double, either way
  if (!(std::abs(x) < 750)) return x < 0 ? 0 : x * kInfinity;
  const auto place =
      static_cast<int>(x * (kSteps * std::numbers::log2e) + (kOctaves * kSteps + 0.5));
  const double octaves = (place - kOctaves * kSteps) * (1.0 / kSteps);
  const double r = x - octaves * kTables.ln2.high - octaves * kTables.ln2.low;
  const auto [power, rest] = kTables.powers[place % kSteps];
  const double square = r * r;
  const double growth = rest + r + square * (0.5 + r * (1.0 / 6)) +
                        square * square * (1.0 / 24 + r * (1.0 / 120) + square * (1.0 / 720));
  const double digits = power + power * growth;
  const int octave = place / kSteps - kOctaves;
  const auto two_to = [](int n) {
    return std::bit_cast<double>(static_cast<std::uint64_t>(n + kExponentBias) << kFractionBits);
  };
  return digits * two_to(octave / 2) * two_to(octave - octave / 2);
}

double log(double x) {
  if (!is_ordinary(x)) {
    if (x == 0) return -kInfinity;
    if (x == kInfinity) return x;
    return x > 0 ? log(x * 0x1p64) - log(0x1p64) : std::numeric_limits<double>::quiet_NaN();
  }
  const auto [high, low] = fine_log(x);
  return high + low;
}

// The steps and the polynomial are those of Arm's Optimized Routines, and so of the GNU C library.
// Its rounding chose the moves in the results files of mssolve 0.1, which must still resume.
float log(float x) {
  static constexpr std::array kInverses{
      0x1.661ec79f8f3bep+0, 0x1.571ed4aaf883dp+0, 0x1.49539f0f010b0p+0, 0x1.3c995b0b80385p+0,
      0x1.30d190c8864a5p+0, 0x1.25e227b0b8ea0p+0, 0x1.1bb4a4a1a343fp+0, 0x1.12358f08ae5bap+0,
      0x1.0953f419900a7p+0, 0x1.0000000000000p+0, 0x1.e608cfd9a47acp-1, 0x1.ca4b31f026aa0p-1,
      0x1.b2036576afce6p-1, 0x1.9c2d163a1aa2dp-1, 0x1.886e6037841edp-1, 0x1.767dcf5534862p-1};
  static const auto kLogs = [] {
    auto logs = kInverses;
    for (double& entry : logs) entry = -log(entry);
    return logs;
  }();
  constexpr int kOctave = 1 << 23;  // what doubling a float adds to its bits
  const int past_first = std::bit_cast<int>(x) - std::bit_cast<int>(0.69921875F);
  const int octave = past_first >> 23;
  const int step = (past_first & (kOctave - 1)) / (kOctave / 16);
  const double r =
      std::bit_cast<float>(std::bit_cast<int>(x) - octave * kOctave) * kInverses[step] - 1;
  const double square = r * r;
  const double series =
      0x1.5575b0be00b6ap-2 * r - 0x1.ffffef20a4123p-2 - 0x1.00ea348b88334p-2 * square;
  return static_cast<float>(series * square + (kLogs[step] + octave * std::numbers::ln2 + r));
}

double log2(double x) {
  if (!is_ordinary(x)) return log(x) * std::numbers::log2e;
  return (fine_log(x) * kTables.log2e).high;
}

double log1p(double x) {
  const auto [sum, lost] = exact_sum(1, x);
  return is_ordinary(sum) ? log(sum) + lost / sum : log(sum);
}

double log_factorial(int n) {
  constexpr std::array kFactorials{1.0, 1.0, 2.0, 6.0, 24.0, 120.0, 720.0};
  if (n < static_cast<int>(kFactorials.size())) return log(kFactorials[n]);
  // Stirling's series for ln Gamma(x).
  constexpr std::array kTerms{-3617.0 / 122400, 1.0 / 156,  -691.0 / 360360, 1.0 / 1188,
                              -1.0 / 1680,      1.0 / 1260, -1.0 / 360,      1.0 / 12};
  constexpr double kConstant = 0.418938533204672741780;  // (ln(2 pi) - 1) / 2
  const double x = n + 1.0;
  const double inverse = 1 / x;
  double series = 0;
  for (const double term : kTerms) series = term + inverse * inverse * series;
  return (x - 0.5) * (log(x) - 1) + (kConstant + inverse * series);
}

std::complex<double> turn(std::int64_t part, std::int64_t whole) {
  const std::int64_t quarters = (8 * part + whole) / (2 * whole);  // the nearest
  const auto beyond = static_cast<double>(4 * part - quarters * whole);
  auto point = cos_and_sin(std::numbers::pi / 2 * beyond / static_cast<double>(whole));
  for (int quarter = 0; quarter < quarters; ++quarter) point = {-point.imag(), point.real()};
  return point;
}

}  // namespace mssolve::maths
