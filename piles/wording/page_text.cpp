#include "piles/wording/page_text.hpp"

#include <utility>

#include "io/strings.hpp"
#include "output/html.hpp"
#include "piles/pile_game.hpp"
#include "piles/wording/phrases.hpp"

namespace bullpen::piles {

using output::html_paragraph;

// An indented line wraps under its own margin.
std::string lines_html(std::string_view text, const std::string& lead) {
  std::string html;
  bool in_list = false;
  for (const std::string_view line : io::split(text, '\n')) {
    if (io::trim(line).empty()) continue;
    const bool is_item = !html.empty() && line.starts_with(kBullet);
    if (std::exchange(in_list, is_item) != is_item) html += is_item ? "<ul>\n" : "</ul>\n";
    const std::size_t margin = line.find_first_not_of(' ');
    const std::string words =
        (html.empty() ? lead : "") + output::escape_html(line.substr(is_item ? kBullet.size() : margin));
    html += is_item       ? "<li>" + words + "</li>\n"
            : margin == 0 ? "<p>" + words + "</p>\n"
                          : fmt::format("<p class=\"line\" style=\"margin-left: min({}ch, 50%)\">{}</p>\n",
                                        margin, words);
  }
  return in_list ? html + "</ul>\n" : html;
}

std::string question_html(const std::string& id, const std::string& text, Language language) {
  return lines_html(
      text, "<b>" + output::escape_html(phrase(language, "Question {}.", "Задание {}.", id)) + "</b> ");
}

std::string solution_html(const std::string& text) {
  return "<div class=\"solution\">\n" + lines_html(text) + "</div>\n";
}

std::string statement_html(const ProblemStatement& statement) {
  std::string moves;
  for (const std::string& move : statement.moves)
    moves += fmt::format("<li>{}{}</li>\n", output::escape_html(move),
                         &move == &statement.moves.back() ? '.' : ';');
  return lines_html(statement.opening) + (moves.empty() ? "" : "<ol>\n" + moves + "</ol>\n") +
         lines_html(statement.closing);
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
  return statement_html(state_problem(game, {}, language, {}));
}

// Messages are in English alone, so another language names just the kind of limit.
std::string stop_sentence(const Stopped& stop, Language language) {
  // In the order of StopCause.
  constexpr const char* kCauses[] = {
      "получен сигнал прерывания", "истекло отведённое время (--time-limit)", "не хватило памяти (--memory)",
      "достигнут предел числа позиций (--max-positions)", "достигнут предел числа попыток"};
  if (language == Language::english) return capitalized(stop.what()) + ".";
  return fmt::format("Расчёт остановлен: {}.", stop.cause() == StopCause::other
                                                   ? stop.what()
                                                   : kCauses[static_cast<int>(stop.cause())]);
}

}  // namespace bullpen::piles
