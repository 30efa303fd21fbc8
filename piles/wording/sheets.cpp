#include "piles/wording/sheets.hpp"

#include "io/strings.hpp"
#include "piles/phrase.hpp"
#include "piles/wording/answer_note.hpp"
#include "piles/wording/explanation.hpp"
#include "piles/wording/page_text.hpp"

namespace bullpen::piles {
namespace {

constexpr const char* kStyle = R"(
section { break-inside: avoid; border-top: 1px dashed #9aa5b1; margin-top: 1.2rem; }
section h2 { margin-top: 1rem; }
.blank { color: #52606d; white-space: nowrap; }
.worked { break-inside: auto; }
)";

std::string variant_name(std::size_t index, Language language) {
  return phrase(language, "Variant {}", "Вариант {}", index + 1);
}

}  // namespace

std::string problem_text(const Variant& variant, Language language) {
  const ProblemStatement statement = state_problem(variant.game->rules(), variant.questions, language, {});
  std::string text = statement.rules_text();
  for (std::size_t number = 0; number < variant.questions.size(); ++number)
    text += phrase(language, "\n\nQuestion {}. {}", "\n\nЗадание {}. {}",
                   io::printable(variant.questions[number].id), statement.questions[number]);
  return text;
}

std::string problem_sheet(const std::vector<Variant>& variants, Language language,
                          const std::vector<std::string>& missing) {
  std::string body;
  for (std::size_t index = 0; index < variants.size(); ++index) {
    const Variant& variant = variants[index];
    const ProblemStatement statement = state_problem(variant.game->rules(), variant.questions, language, {});
    body +=
        fmt::format("<section>\n<h2>{}</h2>\n{}", variant_name(index, language), statement_html(statement));
    for (std::size_t number = 0; number < variant.questions.size(); ++number) {
      body += fmt::format("<div class=\"question\">{}<p class=\"blank\">{}: ______________</p></div>\n",
                          question_html(variant.questions[number].id, statement.questions[number], language),
                          phrase(language, "Answer", "Ответ"));
    }
    body += "</section>\n";
  }
  // Without the command line, which would give a student the answers.
  return output::to_html({.title = phrase(language, "Game problems", "Задачи по теории игр"),
                          .body = body,
                          .style = std::string(kProblemStyle) + kStyle,
                          .origin = {.language = phrase(language, "en", "ru"), .missing = missing}});
}

output::Table key_table(const std::vector<Variant>& variants, Language language) {
  output::Table table{{phrase(language, "variant", "вариант")}};
  if (variants.empty()) return table;
  for (const auto& parameter : variants[0].parameters) table.columns.push_back(parameter.first);
  for (const Question& question : variants[0].questions)
    table.columns.push_back(phrase(language, "answer {}", "ответ {}", question.id));
  for (const Variant& variant : variants) {
    std::vector<output::Cell> row = {table.rows.size() + 1};
    for (const auto& parameter : variant.parameters) row.emplace_back(parameter.second);
    for (const Answer& answer : variant.answers) row.emplace_back(answer.text(*variant.game, language));
    table.rows.push_back(std::move(row));
  }
  return table;
}

std::string worked_solution(const Variant& variant, const AskSettings& settings, Language language,
                            const RunControl& control) {
  const Answers answers = answer_questions(*variant.game, variant.questions, settings, control);
  control.throw_if_stopped();
  std::string html;
  for (const std::string& text : explain(variant.questions, answers, language, control))
    html += solution_html(text);
  return html;
}

std::string key_sheet(const std::vector<Variant>& variants, const std::vector<std::string>& worked,
                      Language language, const output::PageOrigin& origin) {
  std::string body;
  if (!variants.empty()) {
    const Variant& first = variants.front();
    const ProblemStatement statement = state_problem(first.game->rules(), first.questions, language, {});
    body = output::html_table(key_table(variants, language)) +
           phrase(language, "<h2>The problem, with the numbers of variant 1</h2>\n",
                  "<h2>Условие с числами варианта 1</h2>\n") +
           statement_html(statement);
    for (std::size_t number = 0; number < first.questions.size(); ++number)
      body += question_html(first.questions[number].id, statement.questions[number], language);
  }
  for (std::size_t index = 0; index < variants.size(); ++index) {
    const Variant& variant = variants[index];
    if (index < worked.size()) {
      body += fmt::format("<section class=\"worked\">\n<h2>{}</h2>\n{}</section>\n",
                          variant_name(index, language), worked[index]);
      continue;
    }
    for (std::size_t number = 0; number < variant.answers.size(); ++number) {
      const std::string note =
          answer_note(variant.questions[number], variant.answers[number], *variant.game, language);
      if (note.empty()) continue;
      body += output::html_note(phrase(language, "{}, question {}. {}", "{}, задание {}. {}",
                                       variant_name(index, language), variant.questions[number].id, note));
    }
  }
  return output::to_html({.title = phrase(language, "Answer key", "Ответы"),
                          .body = body,
                          .style = std::string(kProblemStyle) + kStyle,
                          .origin = origin});
}

}  // namespace bullpen::piles
