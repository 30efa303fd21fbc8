#pragma once

#include "formats/words/entry_table.hpp"
#include "formats/words/notes.hpp"

// The rows of a table that are no entries. Each function adds a note on what it took out, or left in doubt.
namespace bullpen::engine {

// Some rows from all over a table, by which its columns are judged.
std::vector<const EntryTable::Row*> sample_rows(const EntryTable& table);

// Empty where the row is too short.
const std::string& cell_at(const EntryTable::Row& row, std::size_t column);

// Whether the row is two or more words of one length, and nothing else.
bool lists_equal_words(const EntryTable::Row& row);

// Moves the heading out of the rows, and drops any title above it. `wanted` is the column that the user
// named.
void take_heading(EntryTable& table, const std::string& wanted, Notes& notes);

// Drops a spreadsheet's row of totals.
void drop_total(EntryTable& table, std::size_t word_column, Notes& notes);

}  // namespace bullpen::engine
