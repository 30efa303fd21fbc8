#pragma once

#include <array>
#include <vector>

#include "strategies/optimal/bounds/guess_groups.hpp"
#include "strategies/optimal/measure.hpp"

// Bounds for all groups of anagrams at once. Secrets that are anagrams are in the same class of every group,
// and after a few clues most of a set's secrets are. So the kernels take each run of anagrams once, with its
// length.
namespace bullpen::strategies::optimal {

// A PenaltyRule for classes, each of which has the room of all its parts. Each number is in all bytes of a
// word.
struct GroupRooms {
  GroupRooms() = default;
  GroupRooms(int length, const PenaltyRule& rule);

  using ByClass = std::array<std::uint32_t, engine::AnagramGroups::kMostLength + 1>;
  ByClass first_free{};
  ByClass second_free{};
  std::uint32_t miss = 0;
  std::uint32_t prepaid = 0;
};

// A set's secrets by their groups. One for each task.
class GroupTally {
 public:
  explicit GroupTally(const GuessGroups& groups);

  void select(engine::Secrets secrets);
  // For up to engine::kMaxKernelRows secrets: finds each group's penalty, which none of its guesses beats,
  // and returns the least. Penalties saturate at 255, which only lowers a lower bound.
  int find_penalties(const PenaltyRule& rule);
  // Those, by group.
  std::span<const std::uint8_t> penalties() const { return {penalties_.data(), groups_.count()}; }
  // For any number: writes how many each group has in each class t from 1, as sizes[(t - 1) * width + group].
  void count_classes(std::vector<std::uint32_t>& sizes) const;

  // So many secrets, with this row of GuessGroups.
  struct Anagrams {
    const std::uint8_t* row;
    std::uint32_t secrets;
  };

 private:
  const GuessGroups& groups_;
  std::size_t secrets_ = 0;
  std::vector<Anagrams> anagrams_;
  std::size_t count_ = 0;  // of those
  std::vector<std::uint8_t> penalties_;
};

// Sets a bit for each of 64 * words.size() penalties that is at most `most`, which is from 0 to 255.
void mark_at_most(const std::uint8_t* penalties, int most, std::span<std::uint64_t> words);

}  // namespace bullpen::strategies::optimal
