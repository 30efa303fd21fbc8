#include "piles/wording/lesson.hpp"

#include "piles/phrase.hpp"
#include "piles/wording/explanation.hpp"
#include "piles/wording/page_text.hpp"
#include "piles/wording/tree_views.hpp"

namespace bullpen::piles {
namespace {

// On a wide screen, such as a projector's, the type grows with the width.
constexpr const char* kLessonStyle = R"(
@media screen and (min-width: 1000px) {
  html { font-size: 1.7vw; }
  body { font-size: 1rem; max-width: 54rem; }
  .wide svg { width: 100%; max-height: 90vh; }
}
.tree { break-inside: avoid; }
)";

}  // namespace

std::string lesson_page(const std::vector<Question>& questions, const Answers& answers,
                        const std::vector<std::string>& solutions, Language language,
                        const output::PageOrigin& origin, const RunControl& control) {
  const Game& game = answers.solution->game();
  const ProblemStatement statement = state_problem(game, questions, language, control);
  const auto heading = [&](std::string_view english, std::string_view russian) {
    return "<h2>" + phrase(language, english, russian) + "</h2>\n";
  };
  std::string body =
      heading("The rules", "Правила") + statement_html(statement) + heading("Questions", "Задания");
  output::Table table{{phrase(language, "question", "задание"), phrase(language, "answer", "ответ")}};
  for (std::size_t index = 0; index < questions.size(); ++index) {
    body += question_html(questions[index].id, statement.questions[index], language);
    table.rows.push_back({questions[index].id, answers.answers[index].text(game, language)});
  }
  body += heading("Answers", "Ответы") + output::html_table(table) + heading("Solutions", "Решения");
  for (const std::string& solution : solutions) body += solution_html(solution);
  if (const std::optional<Position> start = start_to_draw(questions, answers, control)) {
    const Tree tree = build_tree(*answers.solution, *start, {.max_depth = 8, .max_nodes = 80});
    body += "<div class=\"tree\">\n" +
            heading("The tree of a winning strategy", "Дерево выигрышной стратегии") +
            TreeViews(game, tree, language).picture_html(control) + "</div>\n";
  }
  return output::to_html({.title = phrase(language, "A lesson on a game", "Разбор игры"),
                          .body = body,
                          .style = std::string(kProblemStyle) + kLessonStyle,
                          .origin = origin});
}

}  // namespace bullpen::piles
