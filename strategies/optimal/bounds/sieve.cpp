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
      secrets_only_(pool.own_guesses() != nullptr) {}

// Sets each group's or guess's number of parts, or kWins.
void Sieve::score_columns(const Node& node) {
  if (!space_.groups) {
    scores_.resize(table_.columns());
    pool_.for_each_with_score(
        node, 0, [&](engine::Column guess, int parts, bool wins) { scores_[guess] = wins ? kWins : parts; });
    return;
  }
  const GuessGroups& groups = *space_.groups;
  scores_.resize(groups.width());
  group_penalties(groups, node.secrets, kCollisions, scores_.data());
  scores_.resize(groups.count());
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
  for (const engine::CodeId secret : node.secrets) {
    const std::uint8_t* const source = space_.groups ? space_.groups->row(secret) : table_.row(secret);
    if (count == scores_.size()) {
      std::copy_n(source, count, row);
    } else {
#pragma GCC unroll 4
      for (std::size_t i = 0; i < count; ++i) row[i] = source[chosen[i]];
    }
    std::fill(row + count, row + own_.width, row[0]);
    row += own_.width;
    own_.reply_rows.push_back(table_.row(secret));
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
    own_.reply_rows.push_back(row);
    row += own_.width;
  }
}

bool Sieve::is_worthwhile(const Node& node, std::size_t guesses) const {
  if (!space_.pruning.sieve || !space_.pruning.size_bounds || node.size() > engine::kMaxKernelRows ||
      replies_ > engine::kMaxCountedReplies || node.depth < 3)
    return false;
  if (secrets_only_) return guesses >= tuning::kGuessesWorthOwnSecrets;
  if (!table_.stored() || node.allowed != nullptr) return false;
  return guesses >= (space_.groups ? tuning::kGuessesWorthGroups : tuning::kGuessesWorthGuesses);
}

void Sieve::fill(const Node& node) {
  pool_.select(node);
  own_.replies = replies_;
  own_.own_lanes_only = secrets_only_;
  own_.reply_rows.clear();
  int rest = 0;
  if (secrets_only_) {
    score_own_columns(node);
  } else {
    rest = copy_best_columns(node);
  }
  PenaltyRule rule{};
  for (std::size_t size = 3; size < node.size(); ++size) {
    const Node part = node.child(node.secrets.first(size));
    const Cost counted = measure_.size_bound(size, part.depth, part.most_parts);
    if (counted == kImpossible) break;  // no candidate has such a part
    rule = measure_.penalty_rule(part);
    own_.priority[size] = priority(node, size, replies_);
    const auto beyond = [&](int free) { return std::max(0, static_cast<int>(size) - rest * free); };
    own_.most_penalty[size] =
        rest == 0 ? 255 : rule.miss + beyond(rule.first_free) + beyond(rule.second_free);
    own_.counted_penalty[size] = static_cast<std::int32_t>(counted - rule.base);
  }
  own_.most_for_collisions = rule.first_free == 1 ? rule.second_free * tuning::kLargePartsWorthCounting : 0;
  own_.rooms = space_.groups ? rooms_of_groups(*space_.groups, rule) : rooms_of_replies(replies_, rule);
}

void Sieve::apply(const Node& node, Cost limit, std::vector<Candidate>& candidates) {
  const auto is_refuted = [limit](const Candidate& candidate) { return candidate.bound >= limit; };
  std::erase_if(candidates, is_refuted);
  if (!is_worthwhile(node, candidates.size())) return;
  fill(node);
  // Some games, such as those whose codes are all anagrams, give a glance nothing to see.
  std::size_t patience = tuning::kGuessesToGainOnce;
  for (Candidate& candidate : candidates) {
    if (patience-- == 0) break;
    pool_.spend(node);
    engine::Column column = candidate.guess;
    if (secrets_only_)
      column =
          std::find(node.secrets.begin(), node.secrets.end(), table_.guess_at(column)) - node.secrets.begin();
    const Cost gain = sieve_gain(own_, column, limit - candidate.bound);
    if (gain > 0) patience = candidates.size();
    candidate.bound += gain;
    candidate.estimate += static_cast<std::int32_t>(gain * tuning::kEstimateUnit);
    counters_.note(Technique::sieve, is_refuted(candidate));
  }
  std::erase_if(candidates, is_refuted);
}

}  // namespace bullpen::strategies::optimal
