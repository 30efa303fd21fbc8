#pragma once

#include <string_view>

#include "formats/trees/path_list.hpp"

// Alex Selby's form for Wordle trees: one line a secret, made of pairs "guess MARKSn", n being the guess's
// number. What a line shares with the one above is left blank.
namespace bullpen::engine {

bool starts_like_selby_form(std::string_view text);

// Throws InputError, naming `source` and the line.
PathList parse_selby_form(std::string_view text, std::string_view source);

}  // namespace bullpen::engine
