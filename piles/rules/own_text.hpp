#pragma once

#include "expression/expression.hpp"
#include "piles/language.hpp"
#include "piles/rules/rule_text.hpp"

namespace bullpen::piles {

// An author's own words, with the parameters filled in. A language that the author left out is empty.
struct OwnText {
  std::string english;
  std::string russian;

  const std::string& in(Language language) const { return language == Language::english ? english : russian; }
  bool operator==(const OwnText&) const = default;
};

// Throws InputError, with the place, for a `{…}` that is no expression over the scope's constants.
OwnText compile_text(const WordsText& text, const expression::Scope& scope);

}  // namespace bullpen::piles
