#pragma once

#include <string>

#include "piles/game.hpp"
#include "piles/rules/rules.hpp"
#include "piles/wording/problem_statement.hpp"

// What the pages of all pile games say alike.
namespace bullpen::piles {

inline constexpr std::string_view kProblemStyle = R"(
body { max-width: 48rem; }
p, ol, ul { margin: .4rem 0; }
.question { break-inside: avoid; }
.line { margin-top: .15rem; margin-bottom: .15rem; }
.solution { margin-bottom: 1.2rem; }
.solution > :first-child { break-after: avoid; }
@media print { body { max-width: none; font-size: 11pt; } }
)";

// Lines as paragraphs and lists. `lead` is HTML that opens the first.
std::string lines_html(std::string_view text, const std::string& lead = "");
std::string question_html(const std::string& id, const std::string& text, Language language);
// One text of explain().
std::string solution_html(const std::string& text);
// All but the questions.
std::string statement_html(const ProblemStatement& statement);
// The rules in words, with the values of their parameters.
std::string rules_html(const Rules& rules, Language language);
// The same for a pile game or the letter game. Empty for a game of another kind, whose rules are its code.
std::string rules_html(const Game& game, Language language);

// The message of a limit or a signal, as a sentence.
std::string stop_sentence(const Stopped& stop, Language language);

}  // namespace bullpen::piles
