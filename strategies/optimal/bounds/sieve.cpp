#include "strategies/optimal/bounds/sieve.hpp"

#include <algorithm>

namespace bullpen::strategies::optimal {

using engine::kTileWidth;

namespace {

constexpr int kWins = engine::kMaxCountedReplies + 1;  // above any number of parts

// The first cache line within a buffer that has one to spare.
std::uint8_t* aligned(std::vector<std::uint8_t>& bytes) {
  return bytes.data() + -reinterpret_cast<std::uintptr_t>(bytes.data()) % kTileWidth;
}

}  // namespace

Sieve::Sieve(const SearchSpace& space, const Measure& measure, PoolReader& pool, Counters& counters)
    : space_(space),
      table_(space.table),
      measure_(measure),
      pool_(pool),
      counters_(counters),
      replies_(space.table.reply_count()),
      secrets_only_(pool.own_guesses() != nullptr),
      replies_to_(space),
      weighted_(dynamic_cast<const WeightedCost*>(&measure)) {}

// Sets each group's or guess's number of parts, or kWins.
void Sieve::score_columns(const Node& node) {
  if (!space_.groups) {
    scores_.resize(table_.columns());
    pool_.for_each_with_score(
        node, 0, [&](engine::Column guess, int parts, bool wins) { scores_[guess] = wins ? kWins : parts; });
    return;
  }
  const GuessGroups& groups = *space_.groups;
  pool_.tally(node).find_penalties(kCollisions);
  scores_.assign(pool_.group_penalties().begin(), pool_.group_penalties().end());
  for (std::uint8_t& score : scores_) score = node.size() - score;
  for (const engine::CodeId secret : node.secrets) scores_[groups.group_of(secret)] = kWins;
}

// Returns the most parts that any of the rest makes, or 0 if there are none.
int Sieve::copy_best_columns(const Node& node) {
  score_columns(node);
  std::array<std::size_t, kWins + 1> with_score{};
  for (const std::uint8_t score : scores_) ++with_score[score];
  const std::size_t others = space_.groups ? 0 : tuning::kOtherGuessesInSieve;
  const std::size_t width =
      (std::min(scores_.size(), with_score[kWins] + others) + kTileWidth - 1) / kTileWidth * kTileWidth;
  // A score is taken whole or not at all, since one column that is left out sets the bound for the rest.
  int rest = kWins;
  for (std::size_t taken = 0; rest > 0 && (taken += with_score[rest]) <= width;) --rest;

  chosen_.resize(scores_.size() + kTileWidth);
  std::size_t count = 0;
  for (std::size_t column = 0; column < scores_.size(); ++column) {
    chosen_[count] = static_cast<engine::Column>(column);
    count += scores_[column] > rest ? 1 : 0;
  }
  own_.width = (count + kTileWidth - 1) / kTileWidth * kTileWidth;
  rows_.resize(node.size() * own_.width + kTileWidth);
  std::uint8_t* row = aligned(rows_);
  own_.rows = row;
  const engine::Column* const chosen = chosen_.data();
  const GuessGroups* const groups = space_.groups.get();
  for (std::size_t first = 0, end = 1; first < node.size(); first = end++) {
    const std::uint8_t* const source =
        groups != nullptr ? groups->row(node.secrets[first]) : table_.row(node.secrets[first]);
    while (groups != nullptr && end < node.size() && end % 64 != 0 &&
           groups->row(node.secrets[end]) == source)
      ++end;
    std::fill(&own_.row_starts[first], &own_.row_starts[end], row - own_.rows);
    std::fill(&own_.anagrams[first], &own_.anagrams[end], engine::first_lanes(end - first) << first % 64);
    if (count == scores_.size()) {
      std::copy_n(source, count, row);
    } else {
#pragma GCC unroll 4
      for (std::size_t i = 0; i < count; ++i) row[i] = source[chosen[i]];
    }
    std::fill(row + count, row + own_.width, row[0]);
    row += own_.width;
  }
  return rest;
}

void Sieve::score_own_columns(const Node& node) {
  own_.width = pool_.own_guesses()->width();
  rows_.resize(node.size() * own_.width + kTileWidth);
  std::uint8_t* row = aligned(rows_);
  own_.rows = row;
  for (const engine::CodeId secret : node.secrets) {
    pool_.own_guesses()->score(secret, 0, own_.width, row, nullptr);
    row += own_.width;
  }
}

bool Sieve::is_worthwhile(const Node& node, std::size_t guesses) const {
  if (!space_.pruning.sieve || !space_.pruning.size_bounds || node.size() > engine::kMaxKernelRows ||
      replies_ > engine::kMaxCountedReplies || node.depth < 3 || (weighted_ != nullptr && !space_.groups))
    return false;
  if (secrets_only_) return guesses >= tuning::kGuessesWorthOwnSecrets;
  if ((!table_.stored() && !space_.groups) || node.allowed != nullptr) return false;
  return guesses >= (space_.groups ? tuning::kGuessesWorthGroups : tuning::kGuessesWorthGuesses);
}

void Sieve::fill(const Node& node) {
  pool_.select(node);
  own_.replies = replies_;
  own_.own_lanes_only = secrets_only_;
  replies_to_.select(node.secrets);
  int rest = 0;
  if (secrets_only_) {
    score_own_columns(node);
  } else {
    rest = copy_best_columns(node);
  }
  own_.length = space_.groups ? space_.groups->length() : 0;
  for (std::size_t size = 3; size < node.size(); ++size) own_.priority[size] = priority(node, size, replies_);
  if (weighted_ == nullptr) return tabulate_sizes(node, rest);
  weights_.fill(*weighted_, node, own_, rest);
  own_.weights = &weights_;
}

void Sieve::tabulate_sizes(const Node& node, int rest) {
  PenaltyRule rule{};
  for (std::size_t size = 3; size < node.size(); ++size) {
    const Node part = node.child(node.secrets.first(size));
    const Cost counted = measure_.size_bound(size, part.depth, part.most_parts);
    if (counted == kImpossible) break;  // no candidate has such a part
    rule = measure_.penalty_rule(part);
    const auto beyond = [&](int free) { return std::max(0, static_cast<int>(size) - rest * free); };
    own_.most_penalty[size] =
        rest == 0 ? 255 : rule.miss + beyond(rule.first_free) + beyond(rule.second_free);
    own_.counted_penalty[size] = static_cast<std::int32_t>(counted - rule.base);
  }
  own_.most_for_collisions = rule.first_free == 1 ? rule.second_free * tuning::kLargePartsWorthCounting : 0;
  own_.rule = rule;
  if (space_.groups) own_.rooms = GroupRooms(own_.length, rule);
}

void Sieve::apply(const Node& node, Cost limit, std::vector<Candidate>& candidates,
                  std::vector<SievedGuess>& sieved) {
  sieved.clear();
  const auto is_refuted = [limit](const Candidate& candidate) { return candidate.bound >= limit; };
  std::erase_if(candidates, is_refuted);
  if (!is_worthwhile(node, candidates.size())) return;
  fill(node);
  // Some games, such as those whose codes are all anagrams, give a glance nothing to see.
  std::size_t patience = tuning::kGuessesToGainOnce;
  SievedGuess found{};
  for (Candidate& candidate : candidates) {
    if (patience-- == 0) break;
    pool_.spend(node);
    found.guess = candidate.guess;
    const Cost gain =
        sieve_gain(own_, replies_to_.to(candidate.guess), limit - candidate.bound, found.gains.data());
    if (gain > 0) patience = candidates.size();
    candidate.bound += gain;
    if (weighted_ == nullptr) candidate.estimate += static_cast<std::int32_t>(gain * tuning::kEstimateUnit);
    if (!counters_.note(Technique::sieve, is_refuted(candidate))) sieved.push_back(found);
  }
  if (!std::ranges::is_sorted(sieved, {}, &SievedGuess::guess))
    std::ranges::sort(sieved, {}, &SievedGuess::guess);
  std::erase_if(candidates, is_refuted);
}

}  // namespace bullpen::strategies::optimal
