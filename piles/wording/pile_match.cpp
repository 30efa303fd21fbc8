#include "piles/wording/pile_match.hpp"

#include <random>

#include "piles/solve.hpp"
#include "piles/wording/facts.hpp"
#include "piles/wording/phrases.hpp"

namespace bullpen::piles {

PileMatch::PileMatch(const Game& game, Position start, std::optional<Winner> side,
                     std::optional<std::uint64_t> max_positions, const RunControl& control)
    : game_(game),
      max_positions_(max_positions),
      control_(control),
      positions_{std::move(start)},
      winner_at_start_(solved().outcome(positions_[0]).winner),
      person_(side.value_or(winner_at_start_ == Winner::second ? Winner::second : Winner::first)) {}

// A game without end is solved only as far as one position needs, so a mistake may lead out of the solution.
const Solution& PileMatch::solved() {
  if (!solution_ || solution_->outcome(positions_.back()).winner == Winner::unknown)
    solution_ = solve(game_, positions_.back(), control_, max_positions_);
  if (solution_->outcome(positions_.back()).winner == Winner::unknown) throw solution_->stop().value();
  return *solution_;
}

std::optional<Winner> PileMatch::winner() const {
  const std::optional<bool> last_won = result_for_last_mover(game_, positions_.back());
  if (!last_won) return std::nullopt;
  return *last_won ? opponent(mover()) : mover();
}

std::vector<Option> PileMatch::choices() { return options(solved(), positions_.back()); }

// In an option's outcome, the first player is the mover's opponent.
void PileMatch::play(const Option& chosen) {
  if (mover() == person_) {
    const Option best = best_option(choices());
    Winner after = chosen.outcome.winner;
    if (after == Winner::unknown)
      after = solve(game_, chosen.to, control_, max_positions_)->outcome(chosen.to).winner;
    if (after != best.outcome.winner && after != Winner::unknown)
      mistakes_.push_back({positions_.size() - 1, chosen, best});
  }
  positions_.push_back(chosen.to);
}

std::string PileMatch::result_text(Language language) const {
  const std::string reason = because_of_end(game_, positions_.back(), language);
  return winner() == person_ ? phrase(language, "You have won{}.", "Вы выиграли{}.", reason)
                             : phrase(language, "You have lost{}.", "Вы проиграли{}.", reason);
}

std::vector<std::string> PileMatch::review(Language language) const {
  std::vector<std::string> sentences;
  for (const auto& [ply, played, better] : mistakes_) {
    sentences.push_back(phrase(
        language, "The {0} was lost at your {1} move: from {2} you moved to {3}, and {4} would have kept it.",
        "{0} упущена на {1} ходу: из позиции {2} вы получили {3}, а нужно было получить {4}.",
        better.outcome.winner == Winner::second ? phrase(language, "win", "Победа")
                                                : phrase(language, "draw", "Ничья"),
        ordinal(static_cast<std::int64_t>(ply / 2 + 1), OrdinalForm::locative, language),
        game_.position_text(positions_[ply]), reached_text(game_, played.moves, played.to, language),
        reached_text(game_, better.moves, better.to, language)));
  }
  if (sentences.empty() && winner_at_start_ == opponent(person_))
    sentences.push_back(phrase(language, "The start was lost for you against best play.",
                               "При правильной игре противника начальная позиция была для вас проигрышной."));
  return sentences;
}

Position start_to_play(const Game& game, const Starts& starts, Winner side, std::uint64_t seed,
                       std::optional<std::uint64_t> max_positions, const RunControl& control) {
  constexpr std::size_t kBytesEach = 200;
  constexpr std::int64_t kHorizon = 8;
  starts.require_any(control);
  std::vector<Start> all = starts.sorted(control, kBytesEach);
  if (all.size() > 1) {
    const auto solution =
        solve(game, {&starts, 1}, {.horizon = kHorizon, .max_positions = max_positions}, control);
    const auto merit = [&](const Start& start) {
      const Outcome outcome = solution->outcome(start.position());
      return outcome.winner != side ? 0 : outcome.plies > kHorizon || outcome.plies < 3 ? 1 : 2;
    };
    const int best = merit(std::ranges::max(all, {}, merit));
    std::erase_if(all, [&](const Start& start) { return merit(start) < best; });
  }
  return all[std::mt19937_64(seed)() % all.size()].copy_position();
}

}  // namespace bullpen::piles
