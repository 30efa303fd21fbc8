#pragma once

#include "output/html.hpp"
#include "piles/questions/answers.hpp"

namespace bullpen::piles {

// One page for a class: the rules, the questions, their answers and solutions, and the tree of a winning
// strategy. `solutions` are those of explain().
std::string lesson_page(const std::vector<Question>& questions, const Answers& answers,
                        const std::vector<std::string>& solutions, Language language,
                        const output::PageOrigin& origin, const RunControl& control);

}  // namespace bullpen::piles
