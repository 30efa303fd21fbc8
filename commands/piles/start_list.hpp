#pragma once

#include "commands/arguments.hpp"
#include "commands/result.hpp"
#include "reports/solved_game.hpp"

// The rows of `pile solve`.
namespace bullpen::commands {

// Throws Stopped, before any work is done, if the rows would have to be held and cannot be.
void check_room_for_rows(const piles::Starts& starts, const Arguments& arguments, const RunControl& control);

// Lists the starts in `solved.rows` and in the result's field `positions`. A long list goes to the front end
// instead, if that takes it, and only the rows that a page shows are kept; then it returns false. A stop ends
// the list, and is noted in the result.
bool list_starts(reports::SolvedGame& solved, const Arguments& arguments, Result& result,
                 const RunControl& control);

}  // namespace bullpen::commands
