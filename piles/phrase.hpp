#pragma once

#include <fmt/format.h>

#include <string>

#include "piles/solution.hpp"

// Text in two languages. Each sentence stands in the code with its translation beside it.
namespace bullpen::piles {

// Formats the wording that is in `language`. Both may skip or reorder the arguments, as in {1}.
template <class... Arguments>
std::string phrase(Language language, std::string_view english, std::string_view russian,
                   const Arguments&... arguments) {
  return fmt::vformat(in_language(language, english, russian), fmt::make_format_args(arguments...));
}

// For an answer: "first", "Петя", "draw", "ничья".
inline std::string winner_name(Winner winner, Language language) {
  constexpr std::string_view kRussian[] = {"Петя", "Ваня", "ничья", "неизвестно"};
  return std::string(in_language(language, to_string(winner), kRussian[static_cast<int>(winner)]));
}

}  // namespace bullpen::piles
