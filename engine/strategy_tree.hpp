#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "engine/game/costs.hpp"

namespace bullpen::engine {

// A whole strategy: a guess, and the strategy that follows each reply but the winning one.
struct StrategyTree {
  CodeId guess = 0;
  Reply after = kWin;  // the reply that leads here; unused at the root
  bool wins = false;   // whether the guess is a possible secret
  // With the ending `known`: play is over here, and nothing is guessed. Then `guess` is a secret that is
  // left, and `branches` are more such leaves, for the secrets that are alike it.
  bool is_known = false;
  std::vector<StrategyTree> branches;  // by ascending `after`

  // For secrets that Game::is_known.
  static StrategyTree known(Secrets secrets);
  // The secrets of such a leaf.
  std::vector<CodeId> known_secrets() const;

  // Null if no secret gives that reply.
  const StrategyTree* branch(Reply reply) const;
  // Null if the tree does not play these turns.
  const StrategyTree* follow(std::span<const Turn> turns) const;

  bool operator==(const StrategyTree&) const = default;
};

struct TreeSummary {
  std::vector<std::int64_t> distribution;  // how many secrets take 1, 2, 3... guesses
  std::int64_t known_at_once = 0;          // and how many take none, which is all or none of them

  std::int64_t secrets() const;
  std::int64_t total() const;
  int worst() const { return static_cast<int>(distribution.size()); }
  // How many take that many.
  std::int64_t at_worst() const { return distribution.empty() ? known_at_once : distribution.back(); }
  double average() const { return static_cast<double>(total()) / static_cast<double>(secrets()); }
};

TreeSummary summarize(const StrategyTree& tree);
// With each secret counted as often as it weighs.
TreeSummary summarize(const StrategyTree& tree, const Costs& costs);
// Throws InputError if it is too large.
inline std::int64_t cost_of(const StrategyTree& tree, const Costs& costs) {
  return costs.of(summarize(tree, costs).distribution);
}

// Calls `visit` with each secret and the turns that it takes.
using PlayVisitor = std::function<void(CodeId secret, std::span<const Turn> turns)>;
void for_each_play(const StrategyTree& tree, const PlayVisitor& visit);

}  // namespace bullpen::engine
