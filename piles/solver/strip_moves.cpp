#include "piles/solver/strip_moves.hpp"

#include <algorithm>

#include "expression/arithmetic.hpp"

namespace bullpen::piles {

using expression::Operation;

StripMoves::StripMoves(const Rules& rules, const RunControl& control)
    : rules_(rules), control_(control), piles_(rules.pile_count()) {
  effect_.to = {to_.data(), piles_};
}

// False once no lane is left in which the move is allowed.
inline bool StripMoves::require(const Strip& condition) {
  if (condition.is_zero() || effect_.allowed.is_constant()) {
    effect_.allowed = condition;
  } else if (!condition.is_constant()) {
    effect_.allowed = strips_.combine(Operation::logical_and, effect_.allowed, condition);
  }
  return !effect_.allowed.is_zero();
}

inline bool StripMoves::begin(const MoveRule& rule, std::size_t pile, Lanes lanes) {
  if (++turn_ % 1024 == 0) control_.throw_if_stopped();
  strips_.begin(lanes.end - lanes.first);
  effect_.allowed = {1};
  for (std::size_t index = 0; index < piles_; ++index)
    variables_[index] = {from_[index].first + from_[index].step * lanes.first, from_[index].step};
  variables_[piles_ + kX] = variables_[pile];
  if (rule.uses_other) {
    Strip other;
    for (std::size_t index = 0; index < piles_; ++index) {
      if (index != pile) other = strips_.combine(Operation::add, other, variables_[index]);
    }
    variables_[piles_ + kOther] = other;
  }
  return !rule.when || require(strips_.evaluate(*rule.when, variables_));
}

inline bool StripMoves::allows_choices_before(std::size_t end, const MoveRule& rule) {
  for (std::size_t choice = rule.k ? kK : kChosen; choice < end; ++choice) {
    const auto& [least, most] = rule.bounds_of(choice);
    const Strip& value = variables_[piles_ + choice];
    if (!require(strips_.combine(Operation::less_equal, value, strips_.evaluate(most, variables_))) ||
        !require(strips_.combine(Operation::greater_equal, value, strips_.evaluate(least, variables_))))
      return false;
  }
  return true;
}

std::pair<std::int64_t, std::int64_t> StripMoves::range_of(std::size_t choice, const MoveRule& rule,
                                                           std::size_t pile, Lanes lanes) {
  std::int64_t least = expression::kMost;
  std::int64_t most = expression::kLeast;
  for (; lanes.first < lanes.end; lanes.first += static_cast<int>(strips_.length())) {
    if (!begin(rule, pile, lanes) || !allows_choices_before(choice, rule)) continue;
    const Strip lows = strips_.evaluate(rule.bounds_of(choice).least, variables_);
    const Strip highs = strips_.evaluate(rule.bounds_of(choice).most, variables_);
    const bool ends_tell = lows.listed == nullptr && highs.listed == nullptr && effect_.allowed.is_constant();
    const std::int64_t step = ends_tell ? std::max<std::int64_t>(strips_.length() - 1, 1) : 1;
    for (std::int64_t lane = 0; lane < strips_.length(); lane += step) {
      if (effect_.allowed.at(lane) == 0) continue;
      least = std::min(least, lows.at(lane));
      most = std::max(most, highs.at(lane));
    }
  }
  if (static_cast<__int128_t>(most) - least >= kMaxChoicesOfK)
    throw expression::ArithmeticError("too many choices");
  return {least, least > most ? 0 : most - least + 1};
}

inline bool StripMoves::change_piles(const MoveRule& rule, std::size_t pile) {
  for (std::size_t index = 0; index < piles_; ++index) to_[index] = variables_[index];
  const auto change = [&](std::size_t index, const expression::Expression& value) {
    const Strip& now = to_[index] = strips_.evaluate(value, variables_);
    const bool plainly_natural = now.listed == nullptr && now.first >= 0 && now.at(strips_.length() - 1) >= 0;
    return rules_.is_signed || plainly_natural || require(strips_.combine(Operation::greater_equal, now));
  };
  if (rule.each && !change(pile, *rule.each)) return false;
  // All are computed even if one is negative, so that an overflow is met here as it is in PileGame.
  bool is_natural = true;
  for (const auto& [index, value] : rule.set) {
    if (is_natural) {
      is_natural = change(index, value);
    } else {
      strips_.evaluate(value, variables_);
    }
  }
  return is_natural && (!rules_.legal || require(strips_.evaluate(*rules_.legal, to_)));
}

bool StripMoves::apply(const MoveRule& rule, std::size_t pile, Lanes lanes) {
  const bool is_allowed =
      begin(rule, pile, lanes) && allows_choices_before(kChosen + rule.choose.size(), rule) &&
      (!rule.when_k || require(strips_.evaluate(*rule.when_k, variables_))) && change_piles(rule, pile);
  if (is_allowed) {
    effect_.ended = strips_.evaluate(rules_.end, to_);
    if (!effect_.ended.is_zero()) effect_.last_mover_wins = strips_.evaluate(rules_.last_mover_wins, to_);
  }
  effect_.lanes = {lanes.first, lanes.first + static_cast<int>(strips_.length())};
  return is_allowed;
}

Move StripMoves::move(std::size_t kind, std::size_t pile) const {
  const MoveRule& rule = rules_.moves[kind];
  Move move{static_cast<std::int32_t>(kind), static_cast<std::int32_t>(pile),
            rule.k ? variables_[piles_ + kK].first : 0};
  for (std::size_t index = 0; index < rule.choose.size(); ++index)
    move.chosen[index] = variables_[piles_ + kChosen + index].first;
  return move;
}

void StripMoves::test_guard(const MoveRule& rule, std::size_t pile, std::span<bool> holds) {
  for (Lanes lanes{0, static_cast<int>(holds.size())}; lanes.first < lanes.end;) {
    begin(rule, pile, lanes);
    for (std::int64_t index = 0; index < strips_.length(); ++index)
      holds[lanes.first++] = effect_.allowed.at(index) != 0;
  }
}

}  // namespace bullpen::piles
