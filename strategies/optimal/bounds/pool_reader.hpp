#pragma once

#include <bit>
#include <vector>

#include "engine/table/anagram_splitter.hpp"
#include "strategies/optimal/bounds/group_kernels.hpp"
#include "strategies/optimal/bounds/penalty_kernels.hpp"
#include "strategies/optimal/search_space.hpp"
#include "strategies/optimal/tuning.hpp"

// The replies of one node's secrets to its pool, as the kernels want them. The columns are the table's,
// except where only possible secrets may be guessed: then they are those secrets, scored on the spot.
namespace bullpen::strategies::optimal {

// One for each task.
class PoolReader {
 public:
  explicit PoolReader(const SearchSpace& space);

  // Comes before all that follows, for the same node.
  void select(const Node& node);
  engine::Column columns() const { return columns_; }
  // The table's column for one of these.
  engine::Column guess_at(const Node& node, engine::Column column) const {
    return secrets_only_ ? table_.column_of(node.secrets[column]) : column;
  }
  // Null if the columns are the table's.
  const engine::Scorer* own_guesses() const { return own_guesses_.get(); }
  // For up to engine::kMaxKernelRows secrets.
  engine::Tile tile(engine::Column first) { return reader_.tile(first); }
  // These are for a space with groups, and need no select(). The first gives the groups' bounds.
  GroupTally& tally(const Node& node) {
    tally_->select(node.secrets);
    return *tally_;
  }
  std::span<const std::uint8_t> group_penalties() const { return tally_->penalties(); }
  // As engine::AnagramSplitter, for up to engine::kMaxKernelRows secrets.
  void select_for_anagrams(const Node& node) { splitter_->select(node.secrets); }
  std::uint64_t measure_anagrams(engine::TileLanes tile, const PenaltyRule& rule, int most_excess,
                                 engine::LaneBytes excess, engine::LaneBytes* sizes) const {
    return splitter_->measure(tile, {rule.first_free, rule.second_free, rule.miss, most_excess}, excess,
                              sizes);
  }

  // Whether the next two serve this node, and are the quickest way to its best guesses. It needs no select().
  bool notes_parts(const Node& node) const;
  // A guess's score is its number of parts, and one more if it can win. Calls visit(column, parts, wins) for
  // each guess that reaches `least_score`, which may rise meanwhile.
  template <class Visit>
  void for_each_with_score(const Node& node, const int& least_score, Visit visit);
  struct MostParts {
    int of_any = 0;
    int of_secret = 0;  // a possible secret's; it may be too low if it is below `of_any`
  };
  // It ends early at a guess that reaches `enough_score`.
  MostParts find_most_parts(const Node& node, int enough_score);

  // Counts the work of comparing the node's secrets with so many tiles of guesses.
  void spend(const Node& node, std::size_t tiles = 1) { space_.spend(tile_rows_, node.size() * tiles); }

 private:
  const SearchSpace& space_;
  const engine::ResponseTable& table_;
  const int replies_;
  const bool secrets_only_;
  const std::unique_ptr<engine::Scorer> own_guesses_;
  engine::Column columns_ = 0;
  std::vector<const std::uint8_t*> sorted_rows_;
  engine::TileReader reader_;
  std::optional<engine::AnagramSplitter> splitter_;
  std::optional<GroupTally> tally_;
  std::size_t tile_rows_ = 0;
};

template <class Visit>
void PoolReader::for_each_with_score(const Node& node, const int& least_score, Visit visit) {
  const SortedTable* const sorted = space_.sorted.get();
  if (sorted != nullptr) {
    sorted_rows_.clear();
    for (const engine::CodeId secret : node.secrets) sorted_rows_.push_back(sorted->row(secret));
  }
  const int size = static_cast<int>(node.size());
  // Each call of the kernel covers this many columns. More would save calls, but the checks between two calls
  // would come too seldom: whether the sorted guesses can still reach the score, and the heartbeat.
  const std::size_t stretch = (sorted != nullptr ? 4 : reader_.stored() ? 32 : 1) * engine::kTileWidth;
  alignas(engine::kTileWidth) engine::LaneBytes parts;
  for (std::size_t first = 0; first < columns_;) {
    const int values = sorted != nullptr ? sorted->values_from(first) : replies_;
    if (least_score > std::min(values, size) + 1) return;
    const std::size_t width = std::min(stretch, columns_ - first);
    const engine::Tile tile =
        sorted != nullptr ? engine::Tile{sorted_rows_.data(), size, first, 0} : reader_.tile(first);
    const TileOfParts found = find_many_parts(tile, width, values, least_score, parts);
    spend(node, found.offset / engine::kTileWidth + 1);
    first += found.offset;
    if (found.lanes == 0) continue;
    for (std::uint64_t lanes = found.lanes; lanes != 0; lanes &= lanes - 1) {
      const std::size_t lane = std::countr_zero(lanes);
      if (first + lane >= columns_) break;
      visit(sorted != nullptr ? sorted->column_at(first + lane) : first + lane, parts[lane],
            (found.wins >> lane & 1) != 0);
    }
    first += engine::kTileWidth;
  }
}

}  // namespace bullpen::strategies::optimal
