#pragma once

#include "output/document.hpp"
#include "piles/questions/variants.hpp"

// Printable HTML pages.
namespace bullpen::piles {

// For students: each variant in words, and no answer.
std::string problem_sheet(const std::vector<Variant>& variants, Language language, const RunControl& control);

// The parameters and answers of each variant.
output::Table key_table(const std::vector<Variant>& variants, Language language);

// For the teacher: that table, its notes and, if `is_worked`, the reasoning behind every answer.
std::string key_sheet(const std::vector<Variant>& variants, bool is_worked, const AskSettings& settings,
                      const RunControl& control);

}  // namespace bullpen::piles
