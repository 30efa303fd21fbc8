#pragma once

#include "piles/wording/variants.hpp"

namespace bullpen::piles {

// The variants in Moodle's XML format for questions: a category for each question of the problem, and in it
// that question of every variant, with the whole statement. A `notice` opens the file as a comment.
std::string moodle_quiz(const std::vector<Variant>& variants, Language language, std::string notice = "");

}  // namespace bullpen::piles
