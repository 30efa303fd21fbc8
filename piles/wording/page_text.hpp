#pragma once

#include <string>

#include "piles/game.hpp"
#include "piles/rules/rules.hpp"
#include "piles/wording/problem_statement.hpp"

// What the pages of all pile games say alike.
namespace bullpen::piles {

// All but the questions.
std::string statement_html(const ProblemStatement& statement);
// The rules in words, with the values of their parameters.
std::string rules_html(const Rules& rules, Language language);
// The same for a pile game or the letter game. Empty for a game of another kind, whose rules are its code.
std::string rules_html(const Game& game, Language language);

// The message of a limit or a signal, as a sentence.
std::string stop_sentence(const std::string& cause, Language language);

}  // namespace bullpen::piles
