#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/words/word_list.hpp"

namespace bullpen::engine {

// The cells of a file that are meant as its words, as they are spelled. Some may still be phrases, or hold
// punctuation. Wherever something else could have been meant, `notes` gets a line that says how the file was
// read. Throws InputError, naming `source`, if the file has no column of the name that `filter` gives.
std::vector<std::string> read_entries(std::string_view text, std::string_view source,
                                      const WordFilter& filter, std::vector<std::string>& notes,
                                      const RunControl& control);

}  // namespace bullpen::engine
