#include "piles/wording/overview.hpp"

#include <map>

#include "piles/tree.hpp"
#include "piles/wording/phrases.hpp"

namespace bullpen::piles {
namespace {

constexpr std::int64_t kMostStarts = 100'000;
constexpr std::size_t kMostGroups = 6;
constexpr std::size_t kMostSpans = 10;

// Neighbouring values that win by the same move, or lose.
struct Span {
  std::int64_t first = 0;
  std::int64_t last = 0;
  std::string move;
};

struct Group {
  Outcome outcome;
  std::vector<Span> spans;
};

std::string group_line(const Group& group, const std::string& name, Language language) {
  std::vector<std::string> spans;
  for (const auto& [first, last, move] : group.spans) {
    spans.push_back(span_text(first, last) +
                    (move.empty() ? "" : phrase(language, " (by {})", " (ход {})", move)));
  }
  std::string reason;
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

std::vector<std::string> overview(const Solution& solution, const Starts& starts, Language language,
                                  const RunControl& control) {
  if (starts.ranges().size() != 1 || starts.ranges()[0].size() > kMostStarts) return {};
  std::vector<Start> all = starts.sorted(control, sizeof(Start));
  std::sort(all.begin(), all.end(), [](const Start& a, const Start& b) { return a.values[0] < b.values[0]; });

  std::map<std::pair<std::int64_t, Winner>, std::vector<const Start*>> by_length;
  bool has_more = false;
  for (const Start& start : all) {
    const Outcome outcome = solution.outcome(start.position());
    has_more |= outcome.winner == Winner::unknown;
    if (outcome.winner != Winner::unknown)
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
      if (group.outcome.winner == Winner::first && group.outcome.plies > 0) {
        control.throw_if_stopped();
        // The move that served the last value is kept while it serves, so that spans stay long.
        for (const Option& option : options(solution, (*member)->position())) {
          if (option.outcome != Outcome{Winner::second, group.outcome.plies - 1}) continue;
          std::string text = moves_text(solution.game(), option.moves, language);
          if (move.empty() || (!group.spans.empty() && text == group.spans.back().move))
            move = std::move(text);
        }
      }
      const std::int64_t value = (*member)->values[0];
      if (group.spans.empty() || group.spans.back().last + 1 != value || group.spans.back().move != move)
        group.spans.push_back({value, value, move});
      group.spans.back().last = value;
    }
    longest_told = key.first;
    lines.push_back(group_line(group, starts.ranges()[0].name, language));
  }
  if (has_more && !lines.empty())
    lines.push_back(phrase(language, "From the other starts nobody can force a win so soon.",
                           "При остальных значениях так быстро не может гарантированно выиграть никто."));
  return lines;
}

}  // namespace bullpen::piles
