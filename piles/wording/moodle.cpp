#include "piles/wording/moodle.hpp"

#include <set>

#include "io/strings.hpp"
#include "output/html.hpp"
#include "piles/wording/page_text.hpp"
#include "piles/wording/phrases.hpp"

namespace bullpen::piles {
namespace {

std::string text_element(std::string_view text) { return "<text>" + output::escape_html(text) + "</text>"; }

// A slash would start another category, unless it is doubled.
std::string category(const std::string& id, Language language) {
  std::string name;
  for (const char letter : io::printable(id)) name.append(letter == '/' ? 2 : 1, letter);
  return "<question type=\"category\">\n  <category>" +
         text_element(phrase(language, "$course$/top/Game problems/Question {}",
                             "$course$/top/Теория игр/Задание {}", name)) +
         "</category>\n</question>\n";
}

// The ways in which a pupil may type the answer.
std::set<std::string> spellings(const Variant& variant, const Answer& answer, Language language) {
  std::vector<std::string> items = answer.items(*variant.game, language);
  if (items.empty()) items = {answer.text(*variant.game, language)};
  std::vector<std::string> tight = items;
  for (std::string& item : tight) std::erase(item, ' ');
  std::set<std::string> all;
  for (const char* separator : {" ", ", ", ",", "; ", ";"})
    all.insert({io::join(items, separator), io::join(tight, separator)});
  return all;
}

std::string question_element(const Variant& variant, std::size_t number, std::size_t index,
                             Language language) {
  const ProblemStatement statement = state_problem(variant.game->rules(), variant.questions, language, {});
  const Question& question = variant.questions[index];
  const Answer& answer = variant.answers[index];
  const bool is_list = question.take == Take::all || question.take == Take::sequence;
  const bool is_number = answer.numbers.size() == 1 && !is_list;
  std::string html = statement_html(statement) + lines_html(statement.questions[index]);
  if (!is_number)
    html += output::html_paragraph(phrase(language, "Put a space between the items of the answer.",
                                          "Части ответа разделяйте пробелом."));
  std::string xml = fmt::format(
      "<question type=\"{}\">\n  <name>{}</name>\n  <questiontext format=\"html\">{}</questiontext>\n  "
      "<defaultgrade>1</defaultgrade>\n{}",
      is_number ? "numerical" : "shortanswer",
      text_element(phrase(language, "Variant {}, question {}", "Вариант {}, задание {}", number,
                          io::printable(question.id))),
      text_element(html), is_number ? "" : "  <usecase>0</usecase>\n");
  for (const std::string& spelling : spellings(variant, answer, language))
    xml += fmt::format("  <answer fraction=\"100\">{}{}</answer>\n", text_element(spelling),
                       is_number ? "<tolerance>0</tolerance>" : "");
  return xml + "</question>\n";
}

}  // namespace

std::string moodle_quiz(const std::vector<Variant>& variants, Language language) {
  std::string xml = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<quiz>\n";
  for (std::size_t index = 0; !variants.empty() && index < variants[0].questions.size(); ++index) {
    xml += category(variants[0].questions[index].id, language);
    for (std::size_t number = 0; number < variants.size(); ++number)
      xml += question_element(variants[number], number + 1, index, language);
  }
  return xml + "</quiz>\n";
}

}  // namespace bullpen::piles
