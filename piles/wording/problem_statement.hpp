#pragma once

#include <string>
#include <vector>

#include "piles/questions/question.hpp"

// A problem in words, made from the very rules that the solver plays by. What has no usual wording is given
// as a formula, unless the author has given a text. In all these texts, a line that starts with kBullet is an
// item of a list.
namespace bullpen::piles {

inline constexpr std::string_view kBullet = "— ";

struct ProblemStatement {
  std::string opening;
  std::vector<std::string> moves;
  std::string closing;  // an example, restrictions, the end, and the start if the questions share it
  std::vector<std::string> questions;  // each with its start, if they do not

  // All but the questions, as lines of plain text.
  std::string rules_text() const;
};

ProblemStatement state_problem(const Rules& rules, const std::vector<Question>& questions, Language language,
                               const RunControl& control);
// The same for a pile game or the letter game. Any other game's rules are its code, so it gets only
// questions.
ProblemStatement state_problem(const Game& game, const std::vector<Question>& questions, Language language,
                               const RunControl& control);

std::string state_starts(const Rules& rules, const Starts& starts, Language language,
                         const RunControl& control);

// `rules` is null for a game that is not on piles.
std::string state_question(const Question& question, const Rules* rules, Language language);

}  // namespace bullpen::piles
