#include "piles/questions/matcher.hpp"

#include <fmt/format.h>

#include <array>
#include <set>

#include "io/strings.hpp"

namespace bullpen::piles {

bool Matcher::wins(Outcome outcome, Winner winner, std::int64_t k) const {
  const std::int64_t most = 2 * k - (winner == Winner::first) + extra_ply_;
  if (outcome.winner == Winner::unknown && outcome.plies < most) throw Undecided();
  return outcome.winner == winner && outcome.plies <= most && outcome.plies > most - 2;
}

std::int64_t Matcher::moves_to_loss(std::int64_t k) const {
  // Such a move would win the start within this many plies, which most starts are known not to do.
  const std::int64_t most = 2 * k + extra_ply_ + 1;
  if (outcome_.winner == Winner::unknown ? outcome_.plies >= most
                                         : outcome_.winner != Winner::first || outcome_.plies > most)
    return 0;
  std::set<Position> shown;
  for (const Option& option : options(solution_, position_)) {
    if (wins(option.outcome, Winner::second, k))
      shown.emplace(option.to.begin(), option.to.begin() + solution_.game().shown_width());
  }
  return std::ssize(shown);
}

std::optional<OutcomeClass> Matcher::outcome_class(PositionView start) const {
  const auto [left_starts, right_starts] = winners_by_starter(solution_, start);
  if (left_starts == Winner::unknown || right_starts == Winner::unknown) throw Undecided();
  return class_of(left_starts, right_starts);
}

std::int64_t Matcher::nim_value(PositionView position) {
  if (!nim_values_) nim_values_.emplace(solution_.game());
  return nim_values_->value(position, control_);
}

Matcher::Place Matcher::place_of(const Start& start) const { return {start.values, start.copy_position()}; }

std::vector<std::pair<Move, Matcher::Place>> Matcher::places_after(const Place& place) const {
  control_.throw_if_stopped();
  const Game& game = solution_.game();
  Moves moves;
  if (game.ending(place.position) == Ending::none) game.list_moves(place.position, moves);
  std::vector<std::pair<Move, Place>> places;
  for (std::size_t i = 0; i < moves.size(); ++i) {
    Place next{place.variables, {moves.to(i).begin(), moves.to(i).end()}};
    next.variables.resize(question_.scope.variables.size());  // a start has no `move`
    for (std::size_t pile = 0; pile < game.shown_width(); ++pile) {
      for (const std::size_t variable : question_.variables_of_pile(pile))
        next.variables[variable] = next.position[pile];
    }
    next.variables[question_.move_variable] = moves.move(i).kind + 1;
    places.emplace_back(moves.move(i), std::move(next));
  }
  return places;
}

std::int64_t Matcher::value_at(const Place& place, const expression::Expression& formula, std::int32_t node) {
  const std::tuple outer(variables_, position_, outcome_);
  variables_ = place.variables;
  position_ = place.position;
  outcome_ = solution_.outcome(position_);
  const std::int64_t value = formula.evaluate_part(node, variables_, this);
  std::tie(variables_, position_, outcome_) = outer;
  return value;
}

// "Every move" says that there is one, so neither holds once the game is over.
bool Matcher::holds_after_moves(bool is_some, const expression::Expression& formula, std::int32_t node) {
  const auto places =
      places_after({{variables_.begin(), variables_.end()}, {position_.begin(), position_.end()}});
  for (const auto& [move, place] : places) {
    if ((value_at(place, formula, node) != 0) == is_some) return is_some;
  }
  return !is_some && !places.empty();
}

// Many plays lead to one position, so a call inside another is answered once for each. Its answer depends on
// nothing but the position and the ranges' values that the formula names.
std::int64_t Matcher::call_with_formula(std::size_t predicate, const expression::Expression& formula,
                                        std::int32_t node) {
  constexpr std::size_t kBytesOfAnAnswer = 100;
  const bool is_some = static_cast<Predicate>(predicate) == Predicate::some_move;
  const std::size_t ranges = question_.starts.ranges().size();
  if (std::ssize(variables_) <= question_.move_variable) return holds_after_moves(is_some, formula, node);
  Position key(position_.begin(), position_.end());
  key.push_back(&formula == &question_.where ? node : -1 - node);
  for (std::size_t range = 0; range < ranges; ++range)
    key.push_back(formula.uses(range) ? variables_[range] : 0);
  if (const std::uint32_t known = asked_.find(key); known != PositionSet::kAbsent) return answers_[known];
  const bool holds = holds_after_moves(is_some, formula, node);
  if (answers_.size() * (kBytesOfAnAnswer + 16 * key.size()) > control_.memory_bytes() / 4) {
    asked_ = PositionSet(key.size());
    answers_.clear();
  }
  asked_.insert(key);
  answers_.push_back(holds);
  return holds;
}

std::int64_t Matcher::call(std::size_t predicate, std::span<const std::int64_t> arguments) {
  const auto which = static_cast<Predicate>(predicate);
  if (which == Predicate::grundy) return nim_value(position_);
  if (which == Predicate::score) {
    const std::optional<std::int64_t> lead = solution_.score(position_);
    return lead ? *lead : throw Undecided();
  }
  if (which == Predicate::outcome_class) {
    const std::optional<OutcomeClass> found = outcome_class(position_);
    return found ? static_cast<std::int64_t>(*found) : -1;
  }
  if (which >= Predicate::just_won)
    return result_for_last_mover(solution_.game(), position_) == (which == Predicate::just_won);
  const Winner side = side_of(which);
  if (arguments.empty()) {
    if (outcome_.winner == Winner::unknown) throw Undecided();
    return outcome_.winner == (which == Predicate::draw ? Winner::draw : side);
  }
  if (arguments[0] < 1) throw expression::ArithmeticError("a k below 1");
  const std::int64_t k = std::min<std::int64_t>(arguments[0], INT32_MAX);  // no game is longer
  if (which == Predicate::moves_to_loss) return moves_to_loss(k);
  if (which == Predicate::first_wins || which == Predicate::second_wins) return wins(outcome_, side, k);
  const std::optional<bool> found = solution_.has_play(position_, 2 * k - (side == Winner::first), control_);
  if (!found) throw Undecided();
  return *found;
}

inline bool Matcher::evaluate(const Start& start, std::int64_t& value) {
  variables_ = start.values;
  position_ = start.position();
  try {
    if (question_.where.evaluate(start.values, this) == 0) return false;
    value = question_.value.evaluate(start.values, this);
    return true;
  } catch (const expression::ArithmeticError& error) {
    question_.place.refuse(fmt::format("{} in question {} at position {}", error.what(),
                                       io::in_quotes(question_.id),
                                       solution_.game().position_text(start.position())));
  }
}

std::optional<std::int64_t> Matcher::match(const Start& start) {
  outcome_ = solution_.outcome(start.position());
  std::int64_t value = 0;
  return evaluate(start, value) ? std::optional(value) : std::nullopt;
}

void Matcher::for_each_match(const std::function<bool(const Start&, std::int64_t)>& visit) {
  // Most questions ask only who wins and how soon, so an outcome that has failed once fails again.
  const std::vector<expression::Node>& nodes = question_.where.nodes();
  const bool asks_only_outcome = std::ranges::none_of(nodes, [](const expression::Node& node) {
    return node.operation == expression::Operation::variable ||
           (node.operation == expression::Operation::call &&
            static_cast<Predicate>(node.value) > Predicate::draw);
  });
  std::array<std::optional<Outcome>, 256> failed;
  Start start{{}, question_.starts.ranges().size()};
  solution_.for_each_outcome(
      question_.starts, control_,
      [&](const StartRun& run, std::int64_t first_lane, std::span<const Outcome> outcomes) {
        start.values.resize(run.values.size());
        for (std::int64_t lane = 0; lane < std::ssize(outcomes); ++lane) {
          outcome_ = outcomes[lane];
          std::optional<Outcome>& slot = failed[static_cast<std::size_t>(outcome_.plies) % failed.size()];
          if (slot == outcome_) continue;
          for (std::size_t index = 0; index < run.values.size(); ++index)
            start.values[index] = run.values[index].at(first_lane + lane);
          if (std::int64_t value = 0; evaluate(start, value)) {
            if (!visit(start, value)) return false;
          } else if (asks_only_outcome) {
            slot = outcome_;
          }
        }
        return true;
      });
}

}  // namespace bullpen::piles
