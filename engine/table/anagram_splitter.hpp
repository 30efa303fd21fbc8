#pragma once

#include <vector>

#include "engine/table/anagram_groups.hpp"
#include "engine/table/part_kernels.hpp"

// Measures the guesses of one group of anagrams, without reading a table. A secret's class is the same for
// all of them, so the secrets are taken a class at a time, and only their bulls have to be counted. That is
// less work than counting every reply, and none of it waits for memory.
namespace bullpen::engine {

// Each part pays one for every secret beyond `first_free`, and one more for every secret beyond
// `second_free`, and a guess that cannot win pays `miss`. A guess's excess is what it pays beyond its group's
// evenest split.
struct ExcessRule {
  std::uint8_t first_free = 255;
  std::uint8_t second_free = 255;
  std::uint8_t miss = 0;
  int most = 255;
};

// One for each task.
class AnagramSplitter {
 public:
  // What a kernel takes at once of a set that has more than kMaxKernelRows secrets.
  static constexpr std::size_t kBatch = kMaxKernelRows / kTileWidth * kTileWidth;

  // For a table with groups.
  explicit AnagramSplitter(const ResponseTable& table);

  // What select() takes for each secret.
  std::size_t bytes_each() const {
    return table_.game().rules().alphabet.size() + sizeof(std::uint32_t) * length_;
  }
  void select(Secrets secrets);
  // The guesses, and the first column, must be of one group. Returns the lanes whose excess is at most
  // `rule.most`, and writes those lanes' excess. It gives up on the others as soon as it can. Unless `sizes`
  // is null, it also writes sizes[reply][lane].
  std::uint64_t measure(TileLanes tile, const ExcessRule& rule, LaneBytes excess, LaneBytes* sizes) const;
  // Only the sizes, for some of the secrets. `first` is a multiple of kBatch.
  void measure_batch(TileLanes tile, std::size_t first, std::size_t count, LaneBytes* sizes) const;

  // What the kernel reads.
  struct Job {
    int length;
    int secrets;
    const std::uint8_t* copies;
    std::size_t stride;
    const std::uint32_t* symbols;
    const std::uint8_t* guess;    // one of the group
    const std::uint8_t* guesses;  // [position][lane]
    std::size_t guess_stride;
    std::uint64_t lanes;
  };

 private:
  Job job(TileLanes tile, std::size_t first, std::size_t count) const;

  const ResponseTable& table_;
  const GuessPlanes& guesses_;
  const int length_;
  std::size_t count_ = 0;
  std::vector<std::uint8_t> copies_;    // [symbol][secret]: how often the secret holds the symbol
  std::vector<std::uint32_t> symbols_;  // [secret][position], in each of the four bytes
};

}  // namespace bullpen::engine
