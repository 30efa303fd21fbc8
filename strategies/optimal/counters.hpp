#pragma once

#include <array>
#include <cstdint>
#include <string_view>

// What `optimal --stats` shows: how often each technique was tried, and how often that was enough.
namespace bullpen::strategies::optimal {

enum class Technique {
  // Before a guess is tried:
  groups,    // a group of anagrams is ruled out by its bound
  symmetry,  // a guess is left out, as an earlier one is just as good
  sieve,     // a guess is refuted by a glance in its set's own small table
  // The steps of Worker::try_guess, each of which may refute the guess:
  count,
  glance,
  scan,
  recall,
  quota,
  solve,
  endings,  // a glance or a scan finds a set's cost, so the set needs no search
};

inline constexpr std::array<std::string_view, 10> kTechniqueNames = {
    "groups", "symmetry", "sieve", "count", "glance", "scan", "recall", "quota", "solve", "endings"};

struct TechniqueCount {
  std::int64_t tried = 0;
  std::int64_t refuted = 0;
};
using TechniqueCounts = std::array<TechniqueCount, kTechniqueNames.size()>;

// Adds the counts to `sums`, and sets them back to 0.
inline void move_counts(TechniqueCounts& counts, TechniqueCounts& sums) {
  for (std::size_t i = 0; i < sums.size(); ++i) {
    sums[i].tried += counts[i].tried;
    sums[i].refuted += counts[i].refuted;
  }
  counts = {};
}

// One task's counts. When they are off, all that is left of them is a branch that is never taken.
class Counters {
 public:
  explicit Counters(bool on) : on_(on) {}

  bool on() const { return on_; }
  // Returns `refuted`.
  bool note(Technique technique, bool refuted) {
    add(technique, 1, refuted ? 1 : 0);
    return refuted;
  }
  void add(Technique technique, std::size_t tried, std::size_t refuted) {
    if (!on_) [[likely]]
      return;
    counts_[static_cast<int>(technique)].tried += static_cast<std::int64_t>(tried);
    counts_[static_cast<int>(technique)].refuted += static_cast<std::int64_t>(refuted);
  }
  void move_into(TechniqueCounts& sums) { move_counts(counts_, sums); }

 private:
  bool on_;
  TechniqueCounts counts_;
};

}  // namespace bullpen::strategies::optimal
