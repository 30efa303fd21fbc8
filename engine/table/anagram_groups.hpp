#pragma once

#include <memory>
#include <vector>

#include "engine/game.hpp"
#include "engine/table/guess_planes.hpp"

// Anagrams of one guess differ in their bulls, but not in bulls plus cows. So that sum, t, sorts the secrets
// into the same classes for the whole group, and each guess can only split class t further, into
// t + 1 parts at most. No guess of the group splits more evenly than if every class were spread evenly over
// its parts. That is nearly tight, and typically leaves a few groups in a hundred whose guesses have to be
// looked at.
namespace bullpen::engine {

class AnagramGroups {
 public:
  static constexpr int kMostLength = 6;  // longer codes have more replies than the kernels count

  // `columns` are the guesses, with anagrams together. Null unless replies are bulls and cows, and the groups
  // are large and few enough to help.
  static std::unique_ptr<AnagramGroups> make(const Game& game, std::span<const CodeId> columns);

  std::size_t count() const { return starts_.size() - 1; }
  int length() const { return scorer_.feedback().length(); }
  // A group's guesses are the columns from start(group) up to start(group + 1).
  Column start(std::size_t group) const { return starts_[group]; }
  // For each symbol, a bit for each of the groups from 64 * word on that holds it.
  std::span<const std::uint64_t> holders(std::size_t word) const {
    return std::span(holders_).subspan(word * symbols_, symbols_);
  }

  // It has the first guess of each group as a column, and gives Jotto's replies.
  const Scorer& scorer() const { return scorer_; }
  int class_of(Reply reply) const { return length() + 1 - std::max<int>(reply, 1); }

  // The evenest split of class t: first the secrets that may be in the winning part, and the others' parts.
  // The top class has no reply with one cow and bulls for the rest.
  struct Spread {
    std::uint32_t winners;
    std::uint32_t parts;
    std::uint32_t each;    // secrets in a part
    std::uint32_t larger;  // parts that have one more
  };
  Spread spread(int t, std::uint32_t secrets) const {
    const std::uint32_t winners = t == length() && secrets > 0 ? 1 : 0;
    const std::uint32_t parts = t == length() ? t - 1 : t + 1;
    return {winners, parts, (secrets - winners) / parts, (secrets - winners) % parts};
  }

 private:
  explicit AnagramGroups(const Game& game);

  std::size_t symbols_;
  std::vector<Column> starts_;
  std::vector<std::uint64_t> holders_;
  GuessPlanes scorer_;
};

}  // namespace bullpen::engine
