#include "piles/wording/overview.hpp"

#include <map>

#include "piles/pile_game.hpp"
#include "piles/wording/rule_words.hpp"

namespace bullpen::piles {
namespace {

constexpr std::int64_t kMostStarts = 100'000;
constexpr std::size_t kMostGroups = 16;
constexpr std::size_t kMostSpans = 10;

// Neighbouring values that win by the same move, or lose.
struct Span {
  std::int64_t first = 0;
  std::int64_t last = 0;
  std::string move;
  std::string first_reached;
  std::string last_reached;
};

struct Group {
  Outcome outcome;
  std::vector<Span> spans;
  bool ends_by_condition = true;  // and not by leaving no move
};

// What a move that wins at once brings about.
std::string winning_end(const Game& game, Language language) {
  const auto* piles = dynamic_cast<const PileGame*>(&game);
  if (piles == nullptr || piles->rules().end.is_constant() || !piles->rules().text.in(language).empty())
    return "";
  const Rules& rules = piles->rules();
  RuleWords words(rules, language);
  const std::string also =
      rules.last_mover_wins.is_constant()
          ? ""
          : phrase(language, ", and {}", ", и при этом {}", words.condition(rules.last_mover_wins));
  return phrase(language, " After that move {}{}.", " После такого хода {}{}.", words.condition(rules.end),
                also);
}

std::string group_line(const Group& group, const Game& game, const std::string& name, Language language) {
  std::vector<std::string> spans;
  for (const auto& [first, last, move, first_reached, last_reached] : group.spans) {
    const std::string reached = first_reached == last_reached
                                    ? first_reached
                                    : first_reached + (last == first + 1 ? ", " : "…") + last_reached;
    spans.push_back(span_text(first, last) +
                    (move.empty() ? "" : phrase(language, " ({} gives {})", " ({} даёт {})", move, reached)));
  }
  std::string reason;
  if (group.outcome.winner == Winner::first && group.outcome.plies == 1 && group.ends_by_condition)
    reason = winning_end(game, language);
  if (group.outcome.plies >= 2) {
    reason = group.outcome.winner == Winner::first
                 ? phrase(language, " That move leaves a position that is lost for the player to move.",
                          " После указанного хода Ваня оказывается в проигрышной позиции.")
                 : phrase(language, " Every move from there hands the opponent a win.",
                          " Любой ход Пети отдаёт победу Ване.");
  }
  return fmt::format("{} = {}: {}.{}", name, listed(std::move(spans), kMostSpans),
                     verdict(group.outcome, language), reason);
}

}  // namespace

std::vector<std::string> overview(const Solution& solution, const Starts& starts, std::int64_t fewest_plies,
                                  std::int64_t most_plies, Language language, const RunControl& control) {
  if (starts.ranges().size() != 1 || starts.ranges()[0].size() > kMostStarts) return {};
  std::vector<Start> all = starts.sorted(control, sizeof(Start));
  std::ranges::sort(all, [](const Start& a, const Start& b) { return a.values[0] < b.values[0]; });

  std::map<std::pair<std::int64_t, Winner>, std::vector<const Start*>> by_length;
  bool has_more = false;
  for (const Start& start : all) {
    const Outcome outcome = solution.outcome(start.position());
    const std::int64_t plies = outcome.winner < Winner::draw ? outcome.plies : INT32_MAX;
    has_more |= outcome.winner == Winner::unknown || plies > most_plies;
    if (outcome.winner != Winner::unknown && plies >= fewest_plies && plies <= most_plies)
      by_length[{outcome.winner == Winner::draw ? INT64_MAX : outcome.plies, outcome.winner}].push_back(
          &start);
  }
  std::vector<std::string> lines;
  std::int64_t longest_told = 0;
  for (const auto& [key, members] : by_length) {
    Group group{solution.outcome(members[0]->position())};
    if (lines.size() >= kMostGroups && key.first > longest_told && group.outcome.winner != Winner::draw) {
      has_more = true;
      continue;
    }
    for (auto member = members.begin(); member != members.end() && group.spans.size() <= kMostSpans;
         ++member) {
      std::string move;
      std::string reached;
      if (group.outcome.winner == Winner::first && group.outcome.plies > 0) {
        control.throw_if_stopped();
        // The move that served the last value is kept while it serves, so that spans stay long.
        for (const Option& option : options(solution, (*member)->position())) {
          if (option.outcome != Outcome{Winner::second, group.outcome.plies - 1}) continue;
          std::string text = moves_text(solution.game(), option.moves, language);
          if (!reached.empty() && (group.spans.empty() || text != group.spans.back().move)) continue;
          move = std::move(text);
          reached = solution.game().position_text(option.to);
          group.ends_by_condition &= solution.game().ending(option.to) != Ending::none;
        }
      }
      const std::int64_t value = (*member)->values[0];
      if (group.spans.empty() || group.spans.back().last + 1 != value || group.spans.back().move != move)
        group.spans.push_back({value, value, move, reached});
      group.spans.back().last = value;
      group.spans.back().last_reached = reached;
    }
    longest_told = key.first;
    lines.push_back(group_line(group, solution.game(), starts.ranges()[0].name, language));
  }
  if (has_more && !lines.empty())
    lines.push_back(phrase(language, "From the other starts nobody can force a win so soon.",
                           "При остальных значениях так быстро не может гарантированно выиграть никто."));
  return lines;
}

}  // namespace bullpen::piles
