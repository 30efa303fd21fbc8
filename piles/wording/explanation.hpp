#pragma once

#include "piles/questions/answers.hpp"

namespace bullpen::piles {

// Each answer as a teacher would write it out: lines of plain text, indented by two spaces a level. Wherever
// the starts change, it begins by sorting them into won and lost.
std::vector<std::string> explain(const std::vector<Question>& questions, const Answers& answers,
                                 Language language, const RunControl& control);

}  // namespace bullpen::piles
