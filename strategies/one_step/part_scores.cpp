#include "strategies/one_step/part_scores.hpp"

#include <cmath>

#include "io/strings.hpp"
#include "runtime/errors.hpp"
#include "strategies/one_step/best_guess.hpp"

namespace bullpen::strategies {
namespace {

struct Scores {
  std::string name;
  ScoresByTurn by_size;
  ScoresByTurn by_reply;
};

// For one position.
struct ScoreRanking {
  using Rank = double;
  static constexpr bool favours_even_splits() { return false; }

  double term(engine::Reply reply, std::uint32_t size) const {
    return by_reply.empty() ? by_size[size] : by_size[size] * by_reply[reply];
  }

  Rank rank(const one_step::Split& split) const {
    if (terms) return terms->sum(split);
    one_step::CompensatedSum sum;
    for (std::size_t i = 0; i < split.sizes.size(); ++i) {
      if (split.sizes[i] > 0) sum += term(source.reply_of(split.guess, split.label(i)), split.sizes[i]);
    }
    return sum;
  }

  Rank floor(std::size_t parts, bool may_win) const {
    return terms ? terms->least(secrets, parts, may_win) : -std::numeric_limits<double>::infinity();
  }
  std::optional<one_step::Screen> screen() const { return terms ? terms->screen(secrets) : std::nullopt; }
  static double screened(Rank rank) { return rank; }

  const engine::Source& source;
  std::span<const double> by_size;
  std::span<const double> by_reply;
  std::size_t secrets;
  std::shared_ptr<const one_step::PartTerms<double>> terms;  // null if they are too many for a table
};

class PartScores : public engine::Strategy {
 public:
  explicit PartScores(std::shared_ptr<const Scores> scores) : scores_(std::move(scores)) {}

  void prepare(const engine::Position& start) override {
    const std::size_t replies = start.game.source().reply_count();
    for (const std::vector<double>& row : scores_->by_reply) {
      if (row.size() == replies) continue;
      throw InputError("{}: by_reply has {} numbers, and the game has {} replies", scores_->name, row.size(),
                       replies);
    }
  }

  engine::CodeId choose(const engine::Position& position) const override {
    const std::size_t secrets = position.secrets.size();
    if (secrets == 1) return position.secrets[0];
    const auto& [name, by_size, by_reply] = *scores_;
    const std::size_t row = std::min(position.game.history().size() + position.turns.size(),
                                     std::max(by_size.size(), by_reply.size()) - 1);
    ScoreRanking ranking{position.game.source(), by_size[std::min(row, by_size.size() - 1)], {}, secrets};
    if (!by_reply.empty()) ranking.by_reply = by_reply[std::min(row, by_reply.size() - 1)];
    // A guess that splits the secrets leaves no part with all of them.
    if (ranking.by_size.size() < secrets) {
      throw InputError("{}: by_size has {} numbers, and {} secrets need one for each size from 0 to {}", name,
                       ranking.by_size.size(), secrets, secrets - 1);
    }
    ranking.terms = tables_.find(row, secrets, [&](std::size_t most) {
      return one_step::PartTerms<double>::make(
          position.game, most, !by_reply.empty(), [&](engine::Reply reply, std::uint32_t size) {
            return ranking.term(reply, std::min<std::size_t>(size, ranking.by_size.size() - 1));
          });
    });
    return one_step::BestGuess(position, ranking, {}).find();
  }

 private:
  std::shared_ptr<const Scores> scores_;
  one_step::TermTables<double> tables_;
};

// The largest magnitude, from the first index that is ever read.
double checked_largest(const Scores& scores, const ScoresByTurn& rows, const char* what, std::size_t first) {
  double largest = 0;
  for (const std::vector<double>& row : rows) {
    for (std::size_t i = first; i < row.size(); ++i) {
      if (!std::isfinite(row[i]))
        throw InputError("{}: {} holds {} at index {}; give finite numbers", scores.name, what, row[i], i);
      largest = std::max(largest, std::abs(row[i]));
    }
  }
  return largest;
}

}  // namespace

StrategyEntry part_scores(std::string name, ScoresByTurn by_size, ScoresByTurn by_reply) {
  const auto scores =
      std::make_shared<const Scores>(Scores{std::move(name), std::move(by_size), std::move(by_reply)});
  if (scores->by_size.empty()) throw InputError("{}: by_size has no row", scores->name);
  // No part is empty, so by_size[0] may be anything, as 0·log 0 is.
  const double size = checked_largest(*scores, scores->by_size, "by_size", 1);
  const double reply =
      scores->by_reply.empty() ? 1 : checked_largest(*scores, scores->by_reply, "by_reply", 0);
  constexpr double kLargestTerm = 1e300;
  if (size * reply > kLargestTerm)
    throw InputError("{}: its terms reach {:g}, and their sums could overflow; scale them down", scores->name,
                     size * reply);
  return {scores->name, "the least sum of the parts' scores",
          [scores](const Settings& /*settings*/) { return std::make_unique<PartScores>(scores); }};
}

}  // namespace bullpen::strategies
