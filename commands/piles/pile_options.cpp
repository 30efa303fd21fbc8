#include "commands/piles/pile_options.hpp"

#include "io/strings.hpp"
#include "piles/letter_game.hpp"
#include "piles/rules/rule_file.hpp"
#include "piles/rules/shorthand.hpp"
#include "piles/wording/answer_note.hpp"
#include "runtime/errors.hpp"

namespace bullpen::commands {
namespace {

using piles::RuleText;
using piles::Text;
namespace shorthand = piles::shorthand;

std::vector<Text> given(const Arguments& arguments, const std::string& name) {
  std::vector<Text> found;
  for (const std::string& value : arguments.texts(name)) {
    found.push_back({std::string(io::trim(value)), "--" + name});
    if (found.back().text.empty()) found.back().refuse("the value is empty");
  }
  return found;
}

piles::StartsText starts_from(const Arguments& arguments) {
  piles::StartsText starts{.open = given(arguments, "open")};
  for (const Text& list : given(arguments, "start")) starts.start = shorthand::start(list);
  for (const Text& list : given(arguments, "range")) {
    for (piles::RangeText& range : shorthand::ranges(list)) starts.ranges.push_back(std::move(range));
  }
  return starts;
}

// Without a file the options are the whole game:
// the piles are a, b, c..., and a name that is set is declared.
RuleText outline_from(const Arguments& arguments, piles::StartsText& starts) {
  if (!arguments.has("moves")) {
    throw InputError(
        "no game is given; name a rule FILE or a bundled game such as exam-one-pile, or give --moves");
  }
  if (starts.start.empty()) {
    for (const piles::RangeText& range : starts.ranges) starts.start.push_back(range.name);
  }
  if (starts.start.empty())
    throw InputError("no start is given; add --start 9, or --start S --range S=1..23");
  RuleText text{.source = "the game"};
  for (std::size_t pile = 0; pile < starts.start.size(); ++pile)
    text.piles.push_back({std::string(1, static_cast<char>('a' + pile % 26)), "--start"});
  const auto declare = [&](const Text& name, std::int64_t value) {
    std::erase_if(text.parameters, [&](const auto& old) { return old.name.text == name.text; });
    text.parameters.push_back({name, value});
  };
  for (const Text& list : given(arguments, "vary")) {
    for (const piles::RangeText& range : shorthand::ranges(list))
      declare(range.name,
              io::parse_integer((range.list.empty() ? range.bounds.most : range.list[0]).text).value_or(0));
  }
  for (const Text& list : given(arguments, "set")) {
    for (const auto& [name, value] : shorthand::settings(list)) declare(name, value);
  }
  return text;
}

// Problems speak of S rather than of (7, S), so one value for a game of several piles is the range's.
void read_lone_value_as_range(const RuleText& text, piles::StartsText& starts) {
  if (starts.start.size() != 1 || text.piles.size() == 1 || text.starts.ranges.size() != 1 ||
      !io::parse_integer(starts.start[0].text))
    return;
  starts.ranges.push_back({text.starts.ranges[0].name, {starts.start[0], starts.start[0]}});
  starts.start.clear();
}

void read_questions(const Arguments& arguments, RuleText& text) {
  if (arguments.has("ask")) text.questions.clear();
  for (const Text& ask : given(arguments, "ask"))
    text.questions.push_back(shorthand::question(ask, text.questions.size() + 1));
  for (const Text& value : given(arguments, "value")) {
    for (piles::QuestionText& question : text.questions) question.value = value;
  }
}

output::List texts_of(const std::vector<Text>& texts) {
  output::List list;
  for (const Text& text : texts) list.emplace_back(text.text);
  return list;
}

output::Record describe_move(const piles::MoveText& move) {
  output::Record record;
  output::Record changes;
  for (const auto& [pile, value] : move.set) changes.set(pile.text, value.text);
  if (move.each)
    record.set("each", move.each->text);
  else if (!move.split.empty())
    record.set("split", texts_of(move.split));
  else
    record.set("set", std::move(changes));
  output::Record chosen;
  for (const piles::RangeText& choice : move.choose)
    chosen.set(choice.name.text, texts_of({choice.bounds.least, choice.bounds.most}));
  if (!move.choose.empty()) record.set("choose", std::move(chosen));
  if (move.player) record.set("player", move.player->text);
  if (move.k) record.set("k", texts_of({move.k->least, move.k->most}));
  if (move.when) record.set("when", move.when->text);
  if (move.score) record.set("score", move.score->text);
  if (move.once) record.set("once", true);
  if (!move.name.empty()) record.set("name", move.name);
  return record;
}

}  // namespace

Option rule_file_positional() {
  return {"FILE", "", "a rule file, or the name of a bundled game", Option::Role::input_file};
}

piles::Language language_from(const Arguments& arguments) {
  return static_cast<piles::Language>(arguments.choice("lang", {"en", "ru"}));
}

std::optional<std::uint64_t> max_positions_from(const Arguments& arguments) {
  return arguments.integer("max-positions", 1, 2'000'000'000);
}

Option set_option() {
  return Option{"set", "N=80", "the values of parameters, such as M=5,N=2+3"}.repeated();
}

std::vector<Option> pile_rule_options() {
  return {
      {"moves", "LIST", "+n, -n, *n, /n (when it divides) or //n, on a pile of the mover's choice"},
      {"end", "CONDITION", "when the game is over; a bare \">=24\" is about the sum of the piles a, b..."},
      {"last-mover-wins", "CONDITION", "who wins at the end (default: true); false is misere play"},
      {"legal", "CONDITION", "must hold after a move"},
      {"no-repeat", "WHOSE", "opponent or own: that player's last move may not be repeated"},
      {"count-moves", "HOW", "plies (default) or \"own moves\", for games that the loser ends"},
      {"signed", "", "piles may be negative"},
      {"start", "LIST", "a value or a name for each pile, such as 9 or 7,S"},
      Option{"range", "S=1..23",
             "the values of a name in the start; 1..23:2 takes every second one, and 22,21,20 just those"}
          .repeated(),
      Option{"open", "NAME", "that range's upper bound is only where the search stops"}.repeated(),
      set_option(),
      {"max-positions", "N", "where to give up on a game with no end in sight (default: 5 million)"},
      {"lang", "LANGUAGE", "en (default) or ru, for tables, explanations and pages"}};
}

std::vector<Option> pile_question_options() {
  return {Option{"ask", "QUESTION", "a take and a where, such as \"min second_wins(1)\"; replaces the file's"}
              .repeated(),
          {"value", "EXPRESSION", "what the questions collect (default: S)"}};
}

Option letters_option() {
  return {"letters", "WORDS", "play the letter game on these words, in place of rules"};
}

RuleText read_rule_file(const Arguments& arguments, Files& files) {
  const std::string path = *arguments.text("FILE");
  const auto read = [&] { return files.read(path, "the rule file", piles::kMaxRuleFileBytes); };
  RuleText text = files.in_memory(path) != nullptr ? piles::parse_rule_text(read(), path)
                                                   : piles::load_rule_text(path, read);
  for (const Text& list : given(arguments, "set")) {
    for (const auto& [name, value] : shorthand::settings(list)) text.set_parameter(name, value);
  }
  return text;
}

RuleText rule_text_from(const Arguments& arguments, Files& files) {
  piles::StartsText starts = starts_from(arguments);
  RuleText text = arguments.has("FILE") ? read_rule_file(arguments, files) : outline_from(arguments, starts);
  read_lone_value_as_range(text, starts);
  text.starts.override_with(starts);
  for (const Text& list : given(arguments, "moves")) text.moves = shorthand::moves(list);
  for (const Text& end : given(arguments, "end")) text.end = shorthand::condition(end, text.piles);
  for (const Text& wins : given(arguments, "last-mover-wins"))
    text.last_mover_wins = shorthand::condition(wins, text.piles);
  for (const Text& legal : given(arguments, "legal")) text.legal = shorthand::condition(legal, text.piles);
  for (const Text& whose : given(arguments, "no-repeat")) text.no_repeat = whose;
  for (const Text& how : given(arguments, "count-moves")) text.count = how;
  text.is_signed |= arguments.has("signed");
  read_questions(arguments, text);
  return text;
}

output::Record describe_rules(const RuleText& text) {
  output::Record rules = {{"piles", texts_of(text.piles)}, {"start", texts_of(text.starts.start)}};
  output::Record ranges;
  for (const auto& [name, bounds, list] : text.starts.ranges) {
    if (!list.empty()) {
      ranges.set(name.text, output::Record{{"list", texts_of(list)}});
      continue;
    }
    ranges.set(name.text, bounds.step ? texts_of({bounds.least, bounds.most, *bounds.step})
                                      : texts_of({bounds.least, bounds.most}));
  }
  rules.set("range", std::move(ranges));
  output::Record parameters;
  for (const auto& [name, value] : text.parameters) parameters.set(name.text, value);
  rules.set("params", std::move(parameters));
  for (const auto& [key, value] : {std::pair{"end", &text.end},
                                   {"last_mover_wins", &text.last_mover_wins},
                                   {"legal", &text.legal},
                                   {"no_repeat", &text.no_repeat},
                                   {"count", &text.count}}) {
    if (*value) rules.set(key, (*value)->text);
  }
  if (text.is_signed) rules.set("signed", true);
  output::List moves;
  for (const piles::MoveText& move : text.moves) moves.emplace_back(describe_move(move));
  rules.set("move", std::move(moves));
  return rules;
}

PileProblem::PileProblem(const Arguments& arguments, Files& files) {
  if (arguments.has("letters")) {
    read_letters(arguments);
    return;
  }
  text_ = rule_text_from(arguments, files);
  game_ = std::make_shared<piles::PileGame>(piles::compile_rules(text_, files.control()));
  description_ = describe_rules(text_);
}

void PileProblem::read_letters(const Arguments& arguments) {
  if (arguments.has("FILE"))
    throw InputError("--letters stands in place of a rule file; give one or the other");
  for (const Option& option : pile_rule_options()) {
    if (!arguments.has(option.name) || option.name == "start" || option.name == "lang" ||
        option.name == "max-positions")
      continue;
    throw InputError("--{} is about piles and means nothing with --letters; leave it out", option.name);
  }
  const std::vector<std::string> words = shorthand::words({*arguments.text("letters"), "--letters"});
  const auto letters = std::make_shared<piles::LetterGame>(words);
  letter_start_ = letters->position_of(io::trim(arguments.text("start").value_or("")));
  if (letters->ending(letter_start_) != piles::Ending::none)
    throw InputError("--start is a whole word, so the game is over; give a shorter beginning");
  game_ = letters;
  description_ = {{"letters", words}, {"start", letters->position_value(letter_start_)}};
  for (const char* take : {"winner", "winning moves"})
    text_.questions.push_back(shorthand::question({take, "--letters"}, text_.questions.size() + 1));
  read_questions(arguments, text_);
}

piles::Starts PileProblem::starts() const {
  return pile_game() != nullptr ? piles::Starts(text_.starts, pile_game()->rules())
                                : piles::Starts(letter_start_);
}

std::vector<piles::Question> PileProblem::questions() const {
  if (!has_questions()) {
    throw InputError(
        "there is no question; add --ask \"min second_wins(1)\" or a [[question]], or use 'pile solve'");
  }
  if (pile_game() != nullptr) return piles::compile_questions(text_, pile_game()->rules());
  std::vector<piles::Question> questions;
  for (const piles::QuestionText& question : text_.questions)
    questions.push_back(piles::compile_question(question, starts()));
  return questions;
}

output::Record answer_fields(const piles::Question& question, const piles::Answer& answer,
                             const piles::Game& game, piles::Language language) {
  output::Record fields = {{"id", question.id}, {"values", answer.values(game)}};
  output::List parts;
  for (const piles::Answer& part : answer.by_start)
    parts.emplace_back(output::Record{{"label", part.label}, {"values", part.values(game)}});
  if (!parts.empty()) fields.set("by_start", std::move(parts));
  fields.set("note", piles::answer_note(question, answer, game, language));
  fields.set("settled", answer.is_known && answer.is_settled);
  return fields;
}

void note_search(Result& result, const piles::Solution& solution, bool is_complete) {
  result.stats.set("nodes", solution.size());
  if (!is_complete) result.stop(solution.stop().value());
}

}  // namespace bullpen::commands
