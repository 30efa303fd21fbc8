#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "engine/table/anagram_splitter.hpp"
#include "engine/table/part_kernels.hpp"
#include "engine/table/response_table.hpp"

namespace bullpen::engine {

// The sizes of the parts into which guesses split a set of secrets, a tile of guesses at a time, for any
// number of secrets and replies. One for each task.
class PartSizes {
 public:
  // Measuring a very large set takes long, so `heartbeat` is called now and then. It may throw.
  explicit PartSizes(const ResponseTable& table, std::function<void()> heartbeat = nullptr);

  // The most that one of them takes for any set of this game.
  static std::size_t most_bytes(const Game& game);

  // As TileReader::select.
  void select(Secrets secrets, const Scorer* guesses = nullptr);
  // Measures the guesses in kTileWidth columns from `first` on.
  void measure(Column first);
  // The same for anagrams of a table with groups, which is several times quicker.
  void measure(TileLanes tile);

  // At least the number of parts, and exactly that for small sets: a cheap way to skip most guesses.
  int most_parts(std::size_t lane) const {
    return method_ == Method::byte_counts || method_ == Method::pairs ? parts_[lane] : replies_;
  }

  // As the kernel of that name; all lanes if the set is too large for it.
  std::uint64_t lanes_with_sum_at_most(const ByteTerms* terms, int shift, int most) const {
    return method_ == Method::byte_counts
               ? engine::lanes_with_sum_at_most(counts_, terms, replies_, shift, most)
               : ~std::uint64_t{0};
  }

  // The size of the winning part, 0 or 1, and then those of the others, among which there may be zeros.
  // Valid until the next call.
  std::span<const std::uint32_t> sizes(std::size_t lane);
  // The same for a single guess of the table, without measure().
  std::span<const std::uint32_t> sizes_of(Column guess);
  // The replies of the sizes that were given last; none if a size's place is its reply.
  std::span<const Reply> replies() const { return {seen_.data(), seen_count_}; }
  // The size of the part that gives one reply, for up to kMaxCountedReplies replies.
  std::uint32_t size_of(Reply reply, std::size_t lane) const;

 private:
  enum class Method { byte_counts, summed_counts, pairs, scalar };

  template <class ReplyOf>
  std::span<const std::uint32_t> tally(ReplyOf reply_of);
  void sum_counts(Column first);
  void add_counts(const Tile& tile, std::uint32_t* sums);
  void add_byte_counts(std::uint32_t* sums, std::size_t lanes);

  const ResponseTable& table_;
  std::function<void()> heartbeat_;
  TileReader reader_;
  std::optional<AnagramSplitter> splitter_;
  bool splitter_has_secrets_ = false;
  Secrets secrets_;
  const Scorer* guesses_ = nullptr;
  std::size_t columns_ = 0;
  int replies_;
  Method method_ = Method::scalar;
  Tile tile_{};
  alignas(kTileWidth) LaneBytes counts_[kMaxCountedReplies] = {};
  alignas(kTileWidth) LaneBytes parts_;
  // For the columns from sums_first_ on: [tile][reply][lane] if kernels count, else [tile][lane][reply].
  std::vector<std::uint32_t> sums_;
  std::size_t sums_first_ = 0;
  std::size_t sums_end_ = 0;
  std::size_t sums_offset_ = 0;          // of the tile that was measured last
  std::vector<std::uint32_t> by_reply_;  // all zero between calls
  std::vector<Reply> seen_;
  std::size_t seen_count_ = 0;
  std::vector<std::uint32_t> sizes_;
};

}  // namespace bullpen::engine
