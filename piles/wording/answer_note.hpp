#pragma once

#include "piles/questions/answers.hpp"

namespace bullpen::piles {

// What a reader should know beside the answer: how far an open range was searched, and whether the other way
// to count moves gives another answer. Mostly empty.
std::string answer_note(const Question& question, const Answer& answer, const Game& game, Language language);

}  // namespace bullpen::piles
