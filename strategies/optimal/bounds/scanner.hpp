#pragma once

#include <vector>

#include <bit>
#include "engine/symmetry/relabeller.hpp"
#include "engine/table/part_sizes.hpp"
#include "strategies/optimal/bounds/penalty_kernels.hpp"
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
  // Without `sharp`, it uses neither most parts nor families, which the narrow search and proofs do not know.
  Scanner(const SearchSpace& space, const Measure& measure, bool sharp);

  // Whether a scan is quicker than a search would be, and whether it looks at only a few of the guesses.
  bool scans_quickly(const Node& node) const;
  bool scans_few_guesses() const { return space_.groups || secrets_only_; }

  // The cheapest look: at groups of guesses where there are any, else at the possible secrets.
  Bound glance(const Node& node);
  // The best guess's bound. It may stop short, at the stage `rough`, once that is known to reach `enough`,
  // and it ends at a guess that does not raise the bound that is `known`.
  Bound scan(const Node& node, Cost enough, Cost known = 0);
  // A value for Node::most_parts, which is at most its present one.
  std::size_t most_parts(const Node& node);
  // The guesses that split the node and whose bounds are from `low` to below `high`. Of equally good ones,
  // some or all but the first are left out.
  void list_candidates(const Node& node, Cost low, Cost high, std::vector<Candidate>& candidates);
  // Drops the listed guesses that cannot beat the limit by a glance at their parts, and raises the bounds of
  // the others. It glances only where that is quicker than trying the guesses one by one.
  void sieve(const Node& node, Cost limit, std::vector<Candidate>& candidates);

  // How much a glance or a scan of a part of this size gains for its time, in no unit. Counting lets a part
  // have as many parts of its own as the node can have, so it is furthest off for a part of that many
  // secrets.
  std::uint32_t promise(const Node& node, std::size_t size) const {
    const std::size_t most = std::min<std::size_t>(replies_, node.most_parts);
    return static_cast<std::uint32_t>(size <= most ? size : std::max(most * most / size, most / 3));
  }

  // Sets that differ only in their labels mostly have the same relabelled key.
  Key key(const Node& node, bool relabelled);

  Counters counters;

 private:
  // Notes that these secrets have met tiles of guesses, so that a long scan or listing still beats.
  void spend(const Node& node, std::size_t tiles = 1) {
    if ((tile_rows_ += node.size() * tiles) < tuning::kTileRowsForEachHeartbeat) return;
    tile_rows_ = 0;
    space_.heartbeat();
  }
  void select(const Node& node);
  engine::Column guess_at(const Node& node, engine::Column place) const {
    return secrets_only_ ? table_.column_of(node.secrets[place]) : place;
  }
  bool notes_parts(const Node& node) const;
  template <class Visit>
  void for_each_with_score(const Node& node, const int& least_score, Visit visit);
  struct MostParts {
    int of_any = 0;
    int of_secret = 0;  // a possible secret's; it may be too low if it is below `of_any`
  };
  MostParts find_most_parts(const Node& node, int enough_score);
  bool fits_kernels(const Node& node) const;
  Bound to_bound(const Node& node, const PenaltyRule& rule, int penalty, Stage stage);
  int least_among_secrets(const Node& node, const PenaltyRule& rule);
  Bound glance_at_secrets(const Node& node, const PenaltyRule& rule);
  int least_in_columns(const PenaltyRule& rule, engine::Column first, engine::Column end, const Node& node,
                       int best, int floor);
  Bound scan_groups(const Node& node, const PenaltyRule& rule, Cost enough);

  bool has_symmetry(const Node& node);
  bool is_distinct(const Node& node, engine::Column guess);
  void tabulate_parts(const Node& node);
  template <class Size>
  void consider(engine::Column guess, const Size* sizes, std::size_t count, std::size_t step);
  void consider(engine::Column guess, std::span<const std::uint32_t> sizes);
  void want(engine::Column first, engine::Column end);
  void want_groups(const Node& node, int most);
  void want_by_parts(const Node& node, const PenaltyRule& rule);
  void list_with_kernels(const Node& node, const PenaltyRule& rule, int most);
  void list_for_any_size(const Node& node);

  bool is_worth_sieving(const Node& node, std::size_t guesses) const;
  void fill_sieve(const Node& node);
  void score_columns(const Node& node);
  int copy_best_columns(const Node& node);
  void score_own_columns(const Node& node);

  static constexpr PenaltyRule kCollisions{.first_free = 1, .second_free = 255, .miss = 0, .exact_up_to = -1};

  const SearchSpace& space_;
  const engine::ResponseTable& table_;
  const Measure& measure_;
  const int replies_;
  const bool secrets_only_;
  const bool sharp_;
  // Where only possible secrets may be guessed, they take the place of the table's columns.
  std::vector<engine::Code> own_codes_;
  engine::GuessPlanes own_guesses_;
  engine::Column columns_ = 0;
  std::vector<const std::uint8_t*> ranked_rows_;
  engine::TileReader reader_;
  engine::PartSizes part_sizes_;
  engine::Relabeller relabeller_;
  const bool relabels_;
  std::vector<std::uint8_t> group_penalties_;
  std::vector<std::uint32_t> stamps_;  // by reply
  std::uint32_t stamp_ = 0;
  std::vector<Candidate> scanned_;
  std::vector<bool> opened_;  // by tile, in a scan of groups
  std::size_t tile_rows_ = 0;

  SieveTable sieve_;
  std::vector<std::uint8_t> sieve_rows_;
  std::vector<std::uint8_t> scores_;
  std::vector<engine::Column> chosen_;

  // The listing in progress.
  std::vector<Candidate>* list_ = nullptr;
  Cost low_ = 0;
  Cost high_ = 0;
  engine::Symmetry symmetry_;
  enum class SymmetryState { unknown, none, some } symmetry_state_ = SymmetryState::unknown;
  std::vector<std::uint64_t> wanted_;  // a bit for each column
  Cost charge_ = 0;
  struct PartScore {
    Cost bound;
    std::int64_t rank;
  };
  std::vector<PartScore> part_scores_;  // by size
  int tabulated_depth_ = 0;
  std::size_t tabulated_parts_ = 0;
  std::size_t whole_node_ = 0;
};

// Calls visit(column, parts, wins) for each guess whose parts, and one more if it can win, reach
// `least_score`. That may rise meanwhile.
template <class Visit>
void Scanner::for_each_with_score(const Node& node, const int& least_score, Visit visit) {
  const RankedGuesses* const ranked = space_.ranked.get();
  if (ranked != nullptr) {
    ranked_rows_.clear();
    for (const engine::CodeId secret : node.secrets) ranked_rows_.push_back(ranked->row(secret));
  }
  const int size = static_cast<int>(node.size());
  // Long stretches save calls, and short ones keep up with the ranking and the heartbeat.
  const std::size_t stretch = (ranked != nullptr ? 4 : reader_.stored() ? 32 : 1) * engine::kTileWidth;
  alignas(engine::kTileWidth) engine::LaneBytes parts;
  for (std::size_t first = 0; first < columns_;) {
    const int values = ranked != nullptr ? ranked->values_from(first) : replies_;
    if (least_score > std::min(values, size) + 1) return;
    const std::size_t width = std::min(stretch, columns_ - first);
    const engine::Tile tile =
        ranked != nullptr ? engine::Tile{ranked_rows_.data(), size, first, 0} : reader_.tile(first);
    const TileOfParts found = find_many_parts(tile, width, values, least_score, parts);
    spend(node, found.offset / engine::kTileWidth + 1);
    first += found.offset;
    if (found.lanes == 0) continue;
    for (std::uint64_t lanes = found.lanes; lanes != 0; lanes &= lanes - 1) {
      const std::size_t lane = std::countr_zero(lanes);
      if (first + lane >= columns_) break;
      visit(ranked != nullptr ? ranked->column_at(first + lane) : first + lane, parts[lane],
            (found.wins >> lane & 1) != 0);
    }
    first += engine::kTileWidth;
  }
}

}  // namespace bullpen::strategies::optimal
