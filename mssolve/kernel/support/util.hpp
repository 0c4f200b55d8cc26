// Small things that the whole kernel uses.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

// Promises that no other pointer reaches the same memory, which lets a loop be vectorised.
#if defined(__GNUC__) || defined(_MSC_VER)
#define MSSOLVE_RESTRICT __restrict
#else
#define MSSOLVE_RESTRICT
#endif

// Where the loader can choose, it takes a copy with wider vectors. All round alike, unless
// they are fused.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
#define MSSOLVE_WIDE_VECTORS __attribute__((target_clones("avx512f", "avx2", "default"), flatten))
#define MSSOLVE_FUSED_VECTORS __attribute__((target_clones("avx512f", "fma", "default"), flatten))
#else
#define MSSOLVE_WIDE_VECTORS
#define MSSOLVE_FUSED_VECTORS
#endif

namespace mssolve {

constexpr int kMostNeighbours = 8;

constexpr int size_of(const auto& container) { return static_cast<int>(container.size()); }

// A mask that takes the place of a branch.
constexpr std::uint8_t all_if(bool condition) { return condition ? 0xff : 0; }

// The baseline x86-64 has no instruction for std::popcount.
inline int bit_count(std::uint8_t bits) {
  static constexpr auto kCounts = [] {
    std::array<std::uint8_t, 256> counts{};
    for (unsigned value = 0; value < counts.size(); ++value) {
      counts[value] = static_cast<std::uint8_t>(std::popcount(value));
    }
    return counts;
  }();
  return kCounts[bits];
}

// C(n, k) for n up to 8.
inline double choose(int n, int k) {
  static constexpr auto kPascal = [] {
    std::array<std::array<double, kMostNeighbours + 1>, kMostNeighbours + 1> rows{};
    for (int row = 0; row <= kMostNeighbours; ++row) {
      rows[row][0] = 1;
      for (int col = 1; col <= row; ++col)
        rows[row][col] = rows[row - 1][col - 1] + rows[row - 1][col];
    }
    return rows;
  }();
  return kPascal[n][k];
}

// SplitMix64's finaliser: a fixed scramble, for hashing and for breaking ties.
constexpr std::uint64_t scramble(std::uint64_t value) {
  value += 0x9e3779b97f4a7c15U;
  value = (value ^ (value >> 30U)) * 0xbf58476d1ce4e5b9U;
  value = (value ^ (value >> 27U)) * 0x94d049bb133111ebU;
  return value ^ (value >> 31U);
}

// A list with at most one item for each neighbour of a cell.
template <class Item>
class Few {
 public:
  void push_back(Item item) { items_[size_++] = item; }
  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] Item* begin() { return items_.data(); }
  [[nodiscard]] Item* end() { return items_.data() + size_; }
  [[nodiscard]] const Item* begin() const { return items_.data(); }
  [[nodiscard]] const Item* end() const { return items_.data() + size_; }
  Item& operator[](int index) { return items_[index]; }
  const Item& operator[](int index) const { return items_[index]; }

 private:
  std::array<Item, kMostNeighbours> items_{};
  int size_ = 0;
};

}  // namespace mssolve
