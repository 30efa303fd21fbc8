#pragma once

#include <vector>

#include "engine/symmetry/relabeller.hpp"
#include "engine/table/part_sizes.hpp"
#include "strategies/optimal/search_space.hpp"
#include "strategies/optimal/tuning.hpp"

// Looks one guess ahead. Every tree starts with some guess, and a guess costs at least its charge plus the
// size bounds of its parts. So a set costs at least as much as its best guess does by that count, and a guess
// whose count reaches the limit need not be tried.
namespace bullpen::strategies::optimal {

struct Candidate {
  std::int64_t rank;  // the estimated cost, the lower the more promising
  engine::Column guess;
  std::int32_t bound;  // from the sizes of its parts

  bool operator<(const Candidate& other) const {
    return rank != other.rank ? rank < other.rank : guess < other.guess;
  }
};

// Sorts the `count` most promising candidates to the front, and leaves the rest in any order.
void put_best_first(std::vector<Candidate>& candidates, std::size_t count);

// One for each task. All functions are for nodes of three or more secrets that fit their depth.
class Scanner {
 public:
  Scanner(const SearchSpace& space, const Measure& measure);

  // The cheapest look: at groups of guesses where there are any, else at the possible secrets.
  Bound glance(const Node& node);
  // The best guess's bound. It may stop short, at the stage `rough`, once that is known to reach `enough`.
  Bound scan(const Node& node, Cost enough);
  // The guesses that split the node and whose bounds are from `low` to below `high`. Of equally good ones,
  // some or all but the first are left out.
  void list_candidates(const Node& node, Cost low, Cost high, std::vector<Candidate>& candidates);

  // Sets that differ only in their labels mostly have the same relabelled key.
  Key key(const Node& node, bool relabelled);

  Counters counters;

 private:
  // Notes that these secrets have met a tile of guesses, so that a long scan or listing still beats.
  void spend(const Node& node) {
    if ((tile_rows_ += node.size()) < tuning::kTileRowsForEachHeartbeat) return;
    tile_rows_ = 0;
    space_.heartbeat();
  }
  bool fits_kernels(const Node& node) const;
  Bound to_bound(const Node& node, const PenaltyRule& rule, int penalty, Stage stage);
  int least_among_secrets(const Node& node, const PenaltyRule& rule);
  Bound glance_at_secrets(const Node& node, const PenaltyRule& rule);
  int least_in_columns(const PenaltyRule& rule, engine::Column first, engine::Column end, const Node& node,
                       int best, int floor);
  // Where the whole tiles end that cover these columns.
  engine::Column end_of_tiles(engine::Column first, engine::Column end) const;
  Bound scan_groups(const Node& node, const PenaltyRule& rule, Cost enough);

  bool has_symmetry(const Node& node);
  bool is_distinct(const Node& node, engine::Column guess);
  bool is_distinct_group(const Node& node, std::size_t group);
  void tabulate_parts(const Node& node);
  template <class Size>
  void consider(engine::Column guess, const Size* sizes, std::size_t count, std::size_t step);
  void consider(engine::Column guess, std::span<const std::uint32_t> sizes);
  void list_columns(const Node& node, const PenaltyRule& rule, int most, engine::Column first,
                    engine::Column end);
  void list_with_kernels(const Node& node);
  void list_columns_of_any_size(const Node& node, engine::Column first, engine::Column end);
  void list_for_any_size(const Node& node);

  const SearchSpace& space_;
  const engine::ResponseTable& table_;
  const Measure& measure_;
  const int replies_;
  const bool secrets_only_;
  engine::TileReader reader_;
  engine::PartSizes part_sizes_;
  engine::Relabeller relabeller_;
  const bool relabels_;
  std::vector<std::uint8_t> group_penalties_;
  std::vector<std::uint32_t> stamps_;  // by reply
  std::uint32_t stamp_ = 0;
  std::vector<Candidate> scanned_;
  std::size_t tile_rows_ = 0;

  // The listing in progress.
  std::vector<Candidate>* list_ = nullptr;
  Cost low_ = 0;
  Cost high_ = 0;
  engine::Symmetry symmetry_;
  enum class SymmetryState { unknown, none, some } symmetry_state_ = SymmetryState::unknown;
  Cost charge_ = 0;
  struct PartScore {
    Cost bound;
    std::int64_t rank;
  };
  std::vector<PartScore> part_scores_;  // by size
  int tabulated_depth_ = 0;
  std::size_t whole_node_ = 0;
};

}  // namespace bullpen::strategies::optimal
