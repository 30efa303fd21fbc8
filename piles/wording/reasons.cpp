#include "piles/wording/reasons.hpp"

#include <utility>

#include "piles/wording/facts.hpp"
#include "piles/wording/phrases.hpp"

namespace bullpen::piles {
namespace {

using expression::Node;
using expression::Operation;

constexpr std::size_t kMostReasons = 100;

// The calls in a part of a formula, and whether it names that variable.
struct Contents {
  std::vector<Predicate> calls;
  bool names_variable = false;

  Contents(const std::vector<Node>& nodes, std::int32_t root, std::int64_t variable) {
    for (std::vector<std::int32_t> waiting = {root}; !waiting.empty();) {
      const Node& node = nodes[waiting.back()];
      waiting.pop_back();
      if (node.operation == Operation::call) calls.push_back(static_cast<Predicate>(node.value));
      names_variable |= node.operation == Operation::variable && node.value == variable;
      for (const std::int32_t operand : {node.left, node.right}) {
        if (operand >= 0) waiting.push_back(operand);
      }
    }
  }
  bool has(Predicate predicate) const { return std::ranges::count(calls, predicate) > 0; }
};

}  // namespace

void Reasons::add(int level, const std::string& sentence) { add(level, Lines{capitalized(sentence) + "."}); }

void Reasons::add(int level, const Lines& lines) {
  for (const std::string& line : lines) {
    if (lines_.size() <= kMostReasons)
      lines_.push_back(
          lines_.size() == kMostReasons ? "…" : std::string(2 * static_cast<std::size_t>(level), ' ') + line);
  }
}

Lines Reasons::at(const Start& start) {
  lines_.clear();
  has_told_strategy_ = false;
  const Matcher::Place place = matcher_.place_of(start);
  if (!question_.where.is_constant()) explain(question_.where.root(), place, 0, 0);
  if (question_.take == Take::outcome_class) tell_class(start.position());
  if (!question_.takes_numbers()) tell_strategy(start.position());
  if (question_.take == Take::winning_moves) tell_options(start.position());
  return std::exchange(lines_, {});
}

void Reasons::tell_strategy(PositionView start) {
  if (std::exchange(has_told_strategy_, true)) return;
  add(0, verdict(solution_.outcome(start), language_));
  add(1, explain_strategy(solution_, start, language_, told_));
}

void Reasons::tell_class(PositionView start) {
  Position position(start.begin(), start.end());
  for (const Winner starter : {Winner::first, Winner::second}) {
    add(0, phrase(language_, "if {} starts, {}", "если начинает {}, то {}", player(starter, language_),
                  verdict(solution_.outcome(position), language_, starter)));
    position.back() = kSecondToMove;
  }
}

void Reasons::tell_options(PositionView start) {
  for (const Option& option : options(solution_, start)) {
    if (option.outcome.winner == Winner::unknown) continue;
    // Counted from the start: one ply more, and the players change places.
    const Outcome after = option.outcome.winner == Winner::draw
                              ? option.outcome
                              : Outcome{opponent(option.outcome.winner), option.outcome.plies + 1};
    add(0, phrase(language_, "after a first move to {}, {}", "если первым ходом получить {}, то {}",
                  reached_text(solution_.game(), option.moves, option.to, language_),
                  verdict(after, language_)));
  }
}

void Reasons::explain(std::int32_t index, const Matcher::Place& place, int plies, int level) {
  if (lines_.size() > kMostReasons) return;
  const Node& node = question_.where.nodes()[index];
  const auto holds = [&](std::int32_t part) { return matcher_.value_at(place, question_.where, part) != 0; };
  if (node.operation == Operation::logical_not) return explain(node.left, place, plies, level);
  if (node.operation == Operation::logical_and || node.operation == Operation::logical_or) {
    const bool one_decides = holds(index) == (node.operation == Operation::logical_or);
    if (one_decides)
      return explain(holds(node.left) == holds(index) ? node.left : node.right, place, plies, level);
    explain(node.left, place, plies, level);
    return explain(node.right, place, plies, level);
  }
  const auto predicate = static_cast<Predicate>(node.value);
  const bool is_call = node.operation == Operation::call;
  if (is_call && looks_after_moves(predicate)) return explain_moves(node, holds(index), place, plies, level);
  const Contents contents(question_.where.nodes(), index, question_.move_variable);
  // The line of the move has said which it was, and whether it ended the game.
  if (contents.has(Predicate::just_won) || contents.has(Predicate::just_lost)) {
    if (!result_for_last_mover(solution_.game(), place.position))
      add(level, phrase(language_, "the game is not over yet", "игра ещё не окончена"));
    return;
  }
  if (contents.names_variable) return;
  if (contents.calls.empty()) return add(level, fact(question_.where, index, place.variables, language_));
  if (contents.has(Predicate::grundy))
    return add(level, phrase(language_, "the nim value is {}", "число Шпрага — Гранди равно {}",
                             matcher_.nim_value(place.position)));
  if (contents.has(Predicate::outcome_class)) return tell_class(place.position);
  if (plies > 0) {
    const Outcome outcome = solution_.outcome(place.position);
    return add(level, phrase(language_, "from there, {}", "начиная отсюда, {}",
                             verdict(outcome, language_, plies % 2 == 0 ? Winner::first : Winner::second)));
  }
  if (is_call) return explain_predicate(node, holds(index), place.position);
  contents.has(Predicate::moves_to_loss) ? tell_options(place.position) : tell_strategy(place.position);
}

// One move settles "some" if it holds and "every" if it does not. Otherwise all are needed.
void Reasons::explain_moves(const Node& call, bool holds, const Matcher::Place& place, int plies, int level) {
  const std::int32_t inside = question_.where.nodes()[call.left].left;
  const bool one_decides = holds == (static_cast<Predicate>(call.value) == Predicate::some_move);
  const Winner mover = plies % 2 == 0 ? Winner::first : Winner::second;
  for (const auto& [move, next] : matcher_.places_after(place)) {
    if (one_decides && (matcher_.value_at(next, question_.where, inside) != 0) != holds) continue;
    const std::string clause = move_clause(solution_.game(), mover, {move}, next.position, language_);
    add(level, one_decides ? clause : phrase(language_, "one case: {}", "один из случаев: {}", clause));
    explain(inside, next, plies + 1, level + 1);
    if (one_decides) return;
  }
}

void Reasons::explain_predicate(const Node& call, bool holds, PositionView start) {
  const auto predicate = static_cast<Predicate>(call.value);
  const std::optional<std::int64_t> k = constant_k(question_.where, call);
  if (predicate == Predicate::moves_to_loss) return tell_options(start);
  if (!k || *k > INT32_MAX) return tell_strategy(start);
  const Winner side = side_of(predicate);
  std::int64_t plies = 2 * *k - (side == Winner::first ? 1 : 0);
  if (is_about_any_play(predicate)) {
    const std::string line = holds ? example_play(solution_, start, plies, language_, control_)
                                   : explain_no_play(solution_.game(), start, plies, language_).reason;
    return add(0, line.empty() ? Lines() : Lines{line});
  }
  plies += question_.counts_own_moves ? 1 : 0;
  const Outcome outcome = solution_.outcome(start);
  if (outcome.winner == side && outcome.plies <= plies) {
    tell_strategy(start);
    if (!holds)
      add(0, phrase(language_, "that is sooner than the question asks", "это раньше, чем требует условие"));
    if (!holds || *k == 1) return;
    plies -= 2;
  } else if (outcome.winner == opponent(side) && outcome.plies <= plies) {
    return tell_strategy(start);
  }
  add(0, phrase(language_, "{0} cannot force a win {1}", "у {0} нет стратегии, гарантирующей победу {1}",
                player_genitive(side, language_), by_move(holds ? *k - 1 : *k, language_)));
  add(1, explain_no_forced_win(solution_, start, side, plies, language_));
}

}  // namespace bullpen::piles
