#include "engine/game/history.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <set>
#include <utility>

#include "io/strings.hpp"
#include "runtime/errors.hpp"

namespace bullpen::engine {
namespace {

using ClueMask = std::uint64_t;

// A clue starts at the last word before each "=", so that a reply may hold blanks, as "+1 -2" does.
std::vector<std::string_view> clue_words(std::string_view text) {
  constexpr std::string_view kBetween = " \t\r\n;";
  std::vector<std::string_view> words;
  const auto add = [&](std::string_view word) {
    const std::size_t start = word.find_first_not_of(kBetween);
    if (start != std::string::npos)
      words.push_back(word.substr(start, word.find_last_not_of(kBetween) + 1 - start));
  };
  std::size_t start = 0;
  for (std::size_t equals = text.find('='); equals != std::string::npos;
       equals = text.find('=', equals + 1)) {
    const std::size_t gap = text.find_last_of(kBetween, text.substr(0, equals).find_last_not_of(kBetween));
    if (gap == std::string::npos || gap < start || gap > equals) continue;
    add(text.substr(start, gap - start));
    start = gap;
  }
  add(text.substr(start));
  return words;
}

Clue parse_clue(const Rules& rules, std::string_view word) {
  if (word.ends_with(',')) word.remove_suffix(1);
  const auto sides = io::split(word, '=');
  const Feedback feedback = rules.feedback();
  const auto reply = sides.size() == 2 ? feedback.parse_typed(sides[1]) : std::nullopt;
  if (!reply) {
    throw InputError(fmt::format("--history: {} is no clue; write GUESS=REPLY, the reply being {}",
                                 io::in_quotes(word), feedback.notation()));
  }
  const Code guess = rules.parse(io::trim(sides[0]), "--history");
  if (const std::string objection = rules.objection_to_guess(guess); !objection.empty()) {
    throw InputError(fmt::format("--history: {} {}", io::in_quotes(sides[0]), objection));
  }
  return {guess, *reply};
}

// Drops clues one at a time for as long as every secret still breaks one of the rest.
ClueMask clashing_clues(const std::set<ClueMask>& broken, std::size_t count) {
  ClueMask kept = count == kMaxClues ? ~ClueMask{0} : (ClueMask{1} << count) - 1;
  for (std::size_t i = 0; i < count; ++i) {
    const ClueMask fewer = kept & ~(ClueMask{1} << i);
    if (std::all_of(broken.begin(), broken.end(), [&](ClueMask mask) { return (mask & fewer) != 0; }))
      kept = fewer;
  }
  return kept;
}

}  // namespace

std::vector<Clue> parse_history(const Rules& rules, std::string_view text) {
  if (std::cmp_greater(std::count(text.begin(), text.end(), '='), kMaxClues)) {
    throw InputError(fmt::format("--history takes at most {} clues", kMaxClues));
  }
  std::vector<Clue> clues;
  for (const std::string_view word : clue_words(text)) clues.push_back(parse_clue(rules, word));
  return clues;
}

std::string history_text(const Rules& rules, std::span<const Clue> clues) {
  std::vector<std::string> words;
  for (const Clue& clue : clues)
    words.push_back(rules.text(clue.guess) + "=" + rules.feedback().text(clue.reply));
  return io::join(words, " ");
}

bool fits(const Feedback& feedback, const Code& secret, std::span<const Clue> clues) {
  return std::all_of(clues.begin(), clues.end(),
                     [&](const Clue& clue) { return feedback.score(secret, clue.guess) == clue.reply; });
}

std::string explain_contradiction(const Rules& rules, std::span<const Code> secrets,
                                  std::span<const Clue> clues) {
  constexpr std::size_t kMostCorrections = 24;
  if (clues.size() > kMaxClues) clues = clues.last(kMaxClues);
  const Feedback feedback = rules.feedback();
  std::set<ClueMask> broken;
  std::set<std::pair<int, Reply>> corrections;
  for (const Code& secret : secrets) {
    ClueMask mask = 0;
    for (std::size_t i = 0; i < clues.size(); ++i) {
      if (feedback.score(secret, clues[i].guess) != clues[i].reply) mask |= ClueMask{1} << i;
    }
    broken.insert(mask);
    if (!std::has_single_bit(mask)) continue;
    const int wrong = std::countr_zero(mask);
    if (const Reply reply = feedback.score(secret, clues[wrong].guess); reply != kWin) {
      corrections.emplace(wrong, reply);
    }
  }

  const ClueMask clash = clashing_clues(broken, clues.size());
  std::vector<std::string> clashing;
  for (std::size_t i = 0; i < clues.size(); ++i) {
    if ((clash >> i & 1) != 0) clashing.push_back(history_text(rules, clues.subspan(i, 1)));
  }
  std::vector<std::string> mends;
  for (const auto& [index, reply] : corrections) {
    const Clue corrected{clues[index].guess, reply};
    if (mends.size() < kMostCorrections) mends.push_back(history_text(rules, {&corrected, 1}));
  }
  const std::size_t more = corrections.size() - mends.size();
  const std::string mend =
      mends.empty() ? "no single correction would leave one, so check every reply"
                    : "any one of these corrections would leave a secret: " + io::join(mends, " ") +
                          (more > 0 ? fmt::format(" and {} more", more) : "");
  return fmt::format("no secret fits: {} {}; {}", io::join(clashing, " and "),
                     clashing.size() == 1 ? "cannot be true" : "cannot all be true", mend);
}

}  // namespace bullpen::engine
