#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/words/entry_table.hpp"
#include "formats/words/notes.hpp"
#include "formats/words/word_list.hpp"

namespace bullpen::engine {

// The place of the name, or of the number from 1 that stands for one of `count`.
std::optional<std::size_t> place_of(const std::string& wanted, const std::vector<std::string>& names,
                                    std::size_t count);
// For a message: the ways to name one of the table's `count` columns.
std::string column_choices(const EntryTable& table, std::size_t count);
// Whether the column holds 1, 2, 3…
bool counts_rows(const EntryTable& table, std::size_t column);

// The cells of a file that are meant as its words, as they are spelled. Some may still be phrases, or hold
// punctuation. Wherever something else could have been meant, `notes` gets a line that says how the file was
// read. Throws InputError, naming `source`, if the file has no column of the name that `filter` gives.
std::vector<std::string> read_entries(std::string_view text, std::string_view source,
                                      const WordFilter& filter, Notes& notes, const RunControl& control);

}  // namespace bullpen::engine
