#include "strategies/review/decisions.hpp"

#include <fmt/format.h>

#include <atomic>

#include "runtime/errors.hpp"
#include "strategies/optimal/recursion/tasks.hpp"

namespace bullpen::strategies {
namespace {

using engine::Key;

// Positions with one key have the same totals, and allow the same guesses.
Key key_of(const engine::State& state) {
  Key key = Key::of(Key::Tag::measure, state.played());
  for (const engine::CodeId secret : state.secrets()) key += Key::of(secret);
  for (const auto [symbol, place] : state.hard_mode().greens())
    key += Key::of(Key::Tag::green, symbol << 8 | place);
  for (const auto [symbol, count] : state.hard_mode().letters())
    key += Key::of(Key::Tag::letter, symbol << 8 | count);
  return key;
}

}  // namespace

const Decisions::Verdict& Decisions::add(const engine::State& state, const engine::Guess& guess) {
  const std::pair key(state.secrets().size(), key_of(state));
  const std::lock_guard lock(mutex_);
  auto spot = spots_.find(key);
  if (spot == spots_.end()) spot = spots_.emplace(key, Spot{state}).first;
  return spot->second.choices[guess].verdict;
}

// The guesses first: the best of those that are allowed leaves the search only a total to beat.
void Decisions::judge_exactly(Spot& spot, LeastTotals& totals) {
  std::int64_t known = engine::kCostLimit;
  for (auto& [guess, choice] : spot.choices) {
    choice.total = totals.least_total_after(spot.state, guess);
    if (spot.state.objection(guess).empty()) known = std::min(known, *choice.total);
  }
  const std::int64_t least = totals.least_total(spot.state, known);
  std::optional<engine::CodeId> best;
  for (auto& [guess, choice] : spot.choices) {
    const std::int64_t regret = *choice.total - least;
    if (regret > 0 && !best) best = totals.best_guess(spot.state, least);
    choice.verdict = {{regret, regret}, regret > 0 ? best : std::nullopt};
  }
  spot.is_judged = true;
}

void Decisions::judge_by_bounds(Spot& spot, LeastTotals& totals) {
  Bounds least = totals.bounds(spot.state);
  std::vector<Bounds> afters;
  for (const auto& [guess, choice] : spot.choices) {
    afters.push_back(choice.total ? Bounds{*choice.total, *choice.total}
                                  : totals.bounds_after(spot.state, guess));
    if (spot.state.objection(guess).empty()) least.upper = std::min(least.upper, afters.back().upper);
  }
  auto after = afters.begin();
  for (auto& [guess, choice] : spot.choices)
    choice.verdict.regret = regret_within(*after++, least, spot.state.objection(guess).empty());
}

// Small positions come first. They fill the memo for the large ones, and a time limit leaves the fewest open.
bool Decisions::judge(const engine::Game& game, const RunControl& control) {
  std::vector<Spot*> spots;
  for (auto& [key, spot] : spots_) spots.push_back(&spot);
  if (spots.empty()) return true;
  std::atomic<std::size_t> judged = 0;
  const auto describe_progress = [&] {
    return fmt::format("regret: {} of {} positions done, the next with {} secrets", judged.load(),
                       spots.size(),
                       spots[std::min(judged.load(), spots.size() - 1)]->state.secrets().size());
  };
  LeastTotals::run(game, control, describe_progress, [&](LeastTotals& totals) {
    try {
      optimal::run_tasks(spots.size(), [&](std::size_t i) {
        control.throw_if_stopped();
        judge_exactly(*spots[i], totals);
        ++judged;
      });
    } catch (const Stopped&) {
      // The largest gain the most from the moment that is left for bounds.
      for (auto spot = spots.rbegin(); spot != spots.rend(); ++spot) {
        if (!(*spot)->is_judged) judge_by_bounds(**spot, totals);
      }
    }
  });
  return judged == spots.size();
}

}  // namespace bullpen::strategies
