#pragma once

#include <string>
#include <vector>

#include "piles/questions/question.hpp"

// A problem in words, made from the very rules that the solver plays by. What has no usual wording is given
// as a formula.
namespace bullpen::piles {

struct ProblemStatement {
  std::string opening;
  std::vector<std::string> moves;
  std::string closing;                 // restrictions, the end, and the start if the questions share it
  std::vector<std::string> questions;  // each with its start, if they do not
};

ProblemStatement state_problem(const Rules& rules, const std::vector<Question>& questions, Language language,
                               const RunControl& control);

std::string state_starts(const Rules& rules, const Starts& starts, Language language,
                         const RunControl& control);

std::string state_question(const Question& question, Language language);

}  // namespace bullpen::piles
