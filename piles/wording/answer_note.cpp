#include "piles/wording/answer_note.hpp"

#include "io/strings.hpp"
#include "piles/phrase.hpp"

namespace bullpen::piles {
namespace {

std::string range_note(const RangeFinding& finding, Language language) {
  // In the order of RangeFinding::Kind.
  constexpr const char* kNotes[][2] = {
      {"The range is open: it was searched up to {1}, and larger values cannot change this answer.",
       "Значения проверены до {1} включительно; бо́льшие значения этот ответ не изменят."},
      {"Not settled: the range is open, it was searched only up to {1}, and larger values may change this "
       "answer.",
       "Ответ не установлен: значения проверены только до {1} включительно, а бо́льшие могут его изменить."},
      {"The range is open: it was searched up to {1}. From {0} = {2} on, the plays that matter here go the "
       "same way for {0} and {0} + {3}, so no larger value meets the condition.",
       "Значения проверены до {1} включительно. Начиная с {0} = {2} партии нужной длины идут одинаково при "
       "{0} и при {0} + {3}, поэтому бо́льшие значения условию не удовлетворяют."},
      {"Not settled: infinitely many values of {0} meet the condition, and it was searched only up to {1}.",
       "Ответ не установлен: условию удовлетворяет бесконечно много значений {0}; проверены значения только "
       "до {1}."}};
  std::vector<std::string> limits;
  for (const Range& range : finding.searched)
    limits.push_back(fmt::format("{} = {}", range.name, range.most));
  const auto [english, russian] = kNotes[static_cast<int>(finding.kind)];
  return phrase(language, english, russian, finding.searched[0].name, io::join(limits, ", "), finding.from,
                finding.period);
}

}  // namespace

std::string answer_note(const Question& question, const Answer& answer, const Game& game, Language language) {
  constexpr std::size_t kMostItems = 20;
  const std::string note = answer.finding ? range_note(*answer.finding, language) : "";
  const Answer* const other = answer.other_reading.get();
  if (other == nullptr) return note;
  const bool is_shown = other->is_known && other->items(game, language).size() <= kMostItems;
  return phrase(
      language,
      "{}With count = \"{}\", the other way to count moves when the loser ends the game, the answer is: {}.",
      "{}При другом способе счёта ходов в партиях, которые заканчивает проигравший (count = \"{}\"), ответ: "
      "{}.",
      note.empty() ? note : note + " ", question.counts_own_moves ? "plies" : "own moves",
      is_shown ? other->text(game, language) : phrase(language, "another one", "другой"));
}

}  // namespace bullpen::piles
