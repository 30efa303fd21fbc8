#pragma once

#include "piles/questions/answers.hpp"

namespace bullpen::piles {

// Each answer as a teacher would write it out: lines of plain text, indented by two spaces a level. It sorts
// the starts into won and lost as far as the question needs, and shows why the answer's values meet the
// condition and why their neighbours do not.
std::vector<std::string> explain(const std::vector<Question>& questions, const Answers& answers,
                                 Language language, const RunControl& control);

// A start from the last answers whose winning strategy is worth a picture, if there is one.
std::optional<Position> start_to_draw(const std::vector<Question>& questions, const Answers& answers,
                                      const RunControl& control);

}  // namespace bullpen::piles
