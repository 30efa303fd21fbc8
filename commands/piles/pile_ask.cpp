#include "commands/piles/pile_options.hpp"
#include "piles/reporting_control.hpp"
#include "piles/wording/explanation.hpp"
#include "piles/wording/phrases.hpp"

namespace bullpen::commands {
namespace {

using piles::phrase;

output::Document present(const output::List& rows, const std::vector<piles::Answer>& answers,
                         const piles::Game& game, piles::Language language) {
  output::Document document;
  output::Table table{{phrase(language, "question", "задание"), phrase(language, "answer", "ответ")}};
  for (std::size_t index = 0; index < answers.size(); ++index) {
    table.rows.push_back({rows[index].at("id"), answers[index].text(game, language)});
    if (!answers[index].note.empty()) {
      table.columns.resize(3, phrase(language, "note", "примечание"));
      table.rows.back().emplace_back(answers[index].note);
    }
    if (const output::Value* explanation = rows[index].record().find("explanation"))
      document.emplace_back(output::Prose{explanation->text(), true});
  }
  document.emplace_back(std::move(table));
  return document;
}

Result run(const Arguments& arguments, Files& files, const RunControl& control) {
  const piles::AskSettings settings = ask_settings_from(arguments);
  const PileProblem problem(arguments, files);
  const std::vector<piles::Question> questions = problem.questions();
  piles::Answers solved = piles::answer_questions(*problem.game(), questions, settings, control);
  std::vector<std::string> explanations;
  if (arguments.has("explain"))
    explanations = piles::explain(questions, solved, settings.language, piles::ReportingControl(control));

  output::List rows;
  bool is_complete = true;
  for (std::size_t index = 0; index < questions.size(); ++index) {
    const piles::Answer& answer = solved.answers[index];
    output::Record row = answer_fields(questions[index], answer, *problem.game());
    if (!explanations.empty()) row.set("explanation", std::move(explanations[index]));
    rows.emplace_back(std::move(row));
    is_complete &= answer.is_known;
  }
  Result result{.rules = problem.description()};
  result.fields.set("answers", std::move(rows));
  note_search(result, *solved.solution, is_complete);
  result.make_document = [answers = std::move(solved.answers), game = problem.game(), settings](
                             const Result& done, Reader) {
    return present(done.fields.at("answers").list(), answers, *game, settings.language);
  };
  return result;
}

}  // namespace

Command pile_ask_command() {
  std::vector<Option> options = pile_question_options();
  options.push_back({"explain", "", "add the reasoning, as a teacher would write it"});
  for (Option& option : pile_rule_options()) options.push_back(std::move(option));
  options.push_back(letters_option());
  return {
      .name = "pile ask",
      .summary = "Answer a pile game's questions, such as the exam's tasks 19 to 21",
      .positionals = {rule_file_positional()},
      .options = std::move(options),
      .examples =
          {"bullpen pile ask exam-two-piles --set N=80 --explain --lang ru",
           R"x(bullpen pile ask --moves "+1,*2" --end ">=129" --start S --range S=1..128 --ask "min second_wins(1)")x"},
      .run = run};
}

}  // namespace bullpen::commands
