#include "piles/wording/page_text.hpp"

#include "io/strings.hpp"
#include "output/html.hpp"
#include "piles/letter_game.hpp"
#include "piles/pile_game.hpp"
#include "piles/wording/phrases.hpp"

namespace bullpen::piles {

using output::html_paragraph;

std::string statement_html(const ProblemStatement& statement) {
  std::string html = html_paragraph(statement.opening) + "<ul>\n";
  for (const std::string& move : statement.moves)
    html += fmt::format("<li>{}{}</li>\n", output::escape_html(move),
                        &move == &statement.moves.back() ? '.' : ';');
  return html + "</ul>\n" + html_paragraph(statement.closing);
}

std::string rules_html(const Rules& rules, Language language) {
  const std::string html = statement_html(state_problem(rules, {}, language, {}));
  std::vector<std::string> settings;
  for (const auto& [name, value] : rules.scope.constants)
    settings.push_back(fmt::format("{} = {}", name, value));
  if (settings.empty()) return html;
  return html +
         html_paragraph(phrase(language, "Parameters: {}.", "Параметры: {}.", io::join(settings, ", ")));
}

std::string rules_html(const Game& game, Language language) {
  if (const auto* piles = dynamic_cast<const PileGame*>(&game)) return rules_html(piles->rules(), language);
  const auto* letters = dynamic_cast<const LetterGame*>(&game);
  if (letters == nullptr) return "";
  return html_paragraph(phrase(
      language,
      "Two players in turn add a letter to the end of a text, which must stay the beginning of a listed "
      "word. Whoever completes a word wins; ∅ is the empty text. The words: {}.",
      "Петя и Ваня по очереди приписывают справа по одной букве, начинает Петя. Написанное должно "
      "оставаться началом одного из слов. Выигрывает тот, кто закончит слово; ∅ — пустая строка. Слова: {}.",
      io::join(letters->words(), ", ")));
}

// Messages are in English alone, so another language names just the kind of limit.
std::string stop_sentence(const std::string& cause, Language language) {
  if (language == Language::english) return capitalized(cause) + ".";
  constexpr std::pair<const char*, const char*> kKinds[] = {
      {"time limit", "истекло отведённое время (--time-limit)"},
      {"a signal", "получен сигнал прерывания"},
      {"memory limit", "не хватило памяти (--memory)"},
      {"--max-positions", "достигнут предел числа позиций (--max-positions)"},
      {"tries", "достигнут предел числа попыток"}};
  for (const auto& [sign, kind] : kKinds) {
    if (cause.find(sign) != std::string::npos) return fmt::format("Расчёт остановлен: {}.", kind);
  }
  return fmt::format("Расчёт остановлен ({}).", cause);
}

}  // namespace bullpen::piles
