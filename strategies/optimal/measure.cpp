#include "strategies/optimal/measure.hpp"

#include <cassert>
#include <cmath>

#include "engine/feedback/rule.hpp"
#include "strategies/optimal/recursion/split.hpp"
#include "strategies/optimal/tuning.hpp"

namespace bullpen::strategies::optimal {
namespace {

// Two codes of P different symbols out of C have 2P - C in common at least, which may rule out some replies.
int possible_replies(const engine::Rules& rules) {
  const bool repeats = rules.family != engine::Family::bulls || rules.pool == engine::Pool::any;
  const int least_common =
      repeats ? 0 : std::max(0, 2 * rules.length - static_cast<int>(rules.alphabet.size()));
  return rules.feedback().rule().possible_replies(rules.length, least_common);
}

// Kernels take no more than 255 secrets, so a larger allowance is as good as 255.
std::uint8_t as_byte(std::size_t secrets) {
  return static_cast<std::uint8_t>(std::min<std::size_t>(secrets, 255));
}

// What the measures that treat all secrets alike have in common. `Own` is the derived class, whose functions
// are inlined into the loop over the parts.
template <class Own>
class ByCounting : public Measure {
 public:
  ByCounting(const engine::Game& game, const Pruning& pruning, Tactics tactics)
      : Measure(game, tactics), pruning_(pruning) {}

  Bound count(const Node& node) const final { return count_size(node.size(), node.depth, node.most_parts); }

  Cost count_parts(Split& split) const final {
    const Node& whole = split.parent();
    const int depth = one_less(whole.depth);
    Cost sum = 0;
    for (Part& part : split.parts()) {
      part.bound = count_size(part.size, depth, whole.most_parts);
      sum = std::min(kImpossible, sum + part.bound.cost);
    }
    return sum;
  }

 protected:
  // Where every secret beyond a part's first is charged, a penalty of 0 or 1 means that the guess leaves
  // single secrets and one pair at most. Their bounds are exact, and so is the guess's.
  PenaltyRule with_endings(PenaltyRule rule) const {
    rule.exact_up_to = pruning_.endings && rule.first_free == 1 ? 1 : -1;
    return rule;
  }

  const Pruning pruning_;

 private:
  // Guessing one or two secrets in turn builds the fullest tree, so their bounds are exact.
  Bound count_size(std::size_t secrets, int depth, std::size_t most_parts) const {
    const Own& own = static_cast<const Own&>(*this);
    const Cost cost = own.size_bound(secrets, depth, most_parts);
    if (secrets <= 2 || cost == kImpossible || (pruning_.endings && own.is_free(secrets, depth)))
      return {cost, Stage::exact};
    return {pruning_.size_bounds ? cost : 0, Stage::rough};
  }
};

class TotalGuesses final : public ByCounting<TotalGuesses> {
 public:
  TotalGuesses(const engine::Game& game, const Pruning& pruning)
      : ByCounting(game, pruning, {.asks_quotas = true, .parts_side_by_side = true}),
        fullest_(game.secrets().size() + 1) {
    for (int secrets = 1, depth = 1; secrets < std::ssize(fullest_); ++secrets) {
      if (static_cast<std::size_t>(secrets) > capacity(depth)) ++depth;
      fullest_[secrets] = fullest_[secrets - 1] + depth;
    }
  }

  Cost charge(const Node& node) const override { return static_cast<Cost>(node.size()); }

  Cost cost_of(const engine::StrategyTree& tree, const Node& node) const override {
    const engine::TreeSummary summary = engine::summarize(tree);
    return summary.worst() > node.depth ? kImpossible : summary.total();
  }

  Cost size_bound(std::size_t secrets, int depth, std::size_t most_parts) const override {
    if (secrets <= most_parts) return secrets > capacity(depth) ? kImpossible : fullest_[secrets];
    if (secrets > capacity(depth, most_parts)) return kImpossible;
    // The secrets that lose their place within so many guesses each take one more.
    const auto displaced = [&](int guesses) {
      return std::min(secrets, capacity(guesses)) - std::min(secrets, capacity(guesses, most_parts));
    };
    return fullest_[secrets] + static_cast<Cost>(displaced(2) + displaced(3));
  }

  Cost ceiling(const Node& node) const override {
    return std::min(kMaxTotal, static_cast<Cost>(node.size()) * node.depth);
  }

  static bool is_free(std::size_t /*secrets*/, int /*depth*/) { return false; }

  // Each of the n secrets pays for this guess, and all but the one that may win pay for the next: that is
  // 2n - 1, and one more if none wins. In a part, every secret beyond the first pays for a third guess, and
  // every one beyond capacity(2) for a fourth. A part beyond the capacity of its depth makes the guess
  // impossible, so any charge for it is sound.
  PenaltyRule penalty_rule(const Node& node) const override {
    assert(node.size() >= 3 && node.size() <= capacity(node.depth));
    return with_endings({.base = 2 * static_cast<Cost>(node.size()) - 1,
                         .first_free = 1,
                         .second_free = as_byte(capacity(std::min(2, node.depth - 1), node.most_parts)),
                         .miss = 1});
  }

  Key key(const Node& node, std::uint64_t width) const override {
    const std::uint64_t depth = binding_depth(node) == kUnlimited ? 0 : node.depth;
    return Key::of(Key::Tag::measure, width << 24 | depth << 1);
  }

 private:
  std::vector<std::int32_t> fullest_;  // the total of the fullest tree, by size
};

class LateSecrets final : public ByCounting<LateSecrets> {
 public:
  LateSecrets(const engine::Game& game, const Pruning& pruning)
      : ByCounting(game, pruning, {.largest_part_first = true, .first_guess_alone = true}) {}

  Cost charge(const Node& node) const override {
    return node.depth == 1 ? static_cast<Cost>(node.size()) : 0;
  }

  Cost cost_of(const engine::StrategyTree& tree, const Node& node) const override {
    const engine::TreeSummary summary = engine::summarize(tree);
    if (summary.worst() > node.depth) return kImpossible;
    return summary.worst() == node.depth ? summary.distribution.back() : 0;
  }

  Cost size_bound(std::size_t secrets, int depth, std::size_t most_parts) const override {
    if (secrets > capacity(depth, most_parts)) return kImpossible;
    return static_cast<Cost>(secrets - std::min(secrets, capacity(depth - 1, most_parts)));
  }

  Cost ceiling(const Node& node) const override { return static_cast<Cost>(node.size()); }

  // Guessing the secrets in turn leaves none late if there is a guess to spare.
  static bool is_free(std::size_t secrets, int depth) { return secrets < static_cast<std::size_t>(depth); }

  PenaltyRule penalty_rule(const Node& node) const override {
    assert(node.size() >= 3 && node.size() <= capacity(node.depth));
    // With two guesses left, all n secrets are late but the one that this guess may find. A part of two makes
    // the guess impossible, so any charge is sound: charging twice lifts the bound past the ceiling of n.
    if (node.depth == 2) {
      return with_endings(
          {.base = static_cast<Cost>(node.size()) - 1, .first_free = 1, .second_free = 1, .miss = 1});
    }
    // With more, a part's secrets are late beyond those that it can find with a guess to spare, and
    // impossible beyond those that it can find at all. Whether this guess wins makes nobody late.
    return with_endings({.base = 0,
                         .first_free = as_byte(capacity(node.depth - 2, node.most_parts)),
                         .second_free = as_byte(capacity(node.depth - 1, node.most_parts)),
                         .miss = 0});
  }

  int depth_below(const Node& node, Cost limit) const override { return node.depth - (limit <= 1 ? 1 : 0); }
  int binding_depth(const Node& node) const override { return node.depth; }

  Key key(const Node& node, std::uint64_t width) const override {
    return Key::of(Key::Tag::measure, width << 24 | static_cast<std::uint64_t>(node.depth) << 1 | 1);
  }
};

}  // namespace

Measure::Measure(const engine::Game& game, Tactics tactics)
    : tactics_(tactics), capacities_{0}, estimates_(game.secrets().size() + 1) {
  const int replies = possible_replies(game.rules());
  while (capacities_.size() < 3 || capacities_.back() < game.secrets().size())
    capacities_.push_back(1 + (replies - 1) * capacities_.back());

  // A curve that was fitted to solved games. It is exact for one or two secrets, at 2n - 1, and then adds the
  // further guesses that each secret takes, which grow with the logarithm of n.
  const double branching = tuning::kUsefulRepliesFactor * std::cbrt(replies);
  for (std::size_t secrets = 1; secrets < estimates_.size(); ++secrets) {
    const auto n = static_cast<double>(secrets);
    const double further = std::log1p((n - 1) * (n - 2) / (branching * branching)) / std::log(branching) / 2;
    estimates_[secrets] =
        static_cast<std::int32_t>(std::lround(tuning::kEstimateUnit * (2 * n - 1 + n * further)));
  }
}

std::unique_ptr<const Measure> total_guesses(const engine::Game& game, const Pruning& pruning) {
  return std::make_unique<TotalGuesses>(game, pruning);
}

std::unique_ptr<const Measure> late_secrets(const engine::Game& game, const Pruning& pruning) {
  return std::make_unique<LateSecrets>(game, pruning);
}

}  // namespace bullpen::strategies::optimal
