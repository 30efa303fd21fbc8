#pragma once

#include "piles/questions/answers.hpp"
#include "piles/questions/far_starts.hpp"

namespace bullpen::piles {

// Whether the answer is the least few values of that range, which larger ones cannot change once it is full.
bool takes_least_of(const Question& question, std::size_t range);

// Decides how far one question's open range has to be searched.
class OpenRange {
 public:
  OpenRange(const Game& game, const Question& question);

  // Marks an answer for these starts as settled or not, with what was found. Returns the starts to try next,
  // if more of them may settle it.
  std::optional<Starts> judge(const Question& question, Answer& answer, const Solution& solution,
                              const RunControl& control) const;

 private:
  std::vector<std::size_t> open_;  // among the question's ranges
  std::optional<FarStarts> far_;
};

}  // namespace bullpen::piles
