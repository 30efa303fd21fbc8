// Any bytes are a rule file that is refused with an Error, or one that is stated, solved, explained and
// written as a program.
#include "io/text_file.hpp"
#include "piles/pile_game.hpp"
#include "piles/rules/rule_file.hpp"
#include "piles/wording/explanation.hpp"
#include "piles/wording/problem_statement.hpp"
#include "piles/wording/python_program.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace bullpen;
  using namespace bullpen::piles;
  try {
    const RuleText text =
        parse_rule_text(io::decode_text({reinterpret_cast<const char*>(data), size}, "fuzz"), "fuzz");
    const PileGame game(compile_rules(text));
    const std::vector<Question> questions = compile_questions(text, game.rules());
    const RunControl control({.memory_bytes = 1 << 18, .seconds = 0.05});
    if (questions.empty()) return 0;
    state_problem(game, questions, Language::russian, control);
    const Answers answers = answer_questions(game, questions, {}, control);
    explain(questions, answers, Language::english, control);
    python_program(questions, answers, Language::english, control);
  } catch (const Error&) {
    // Refused, as it may be.
  }
  return 0;
}
