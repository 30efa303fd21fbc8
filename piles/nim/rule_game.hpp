#pragma once

#include <memory>

#include "piles/nim/heap_game.hpp"
#include "piles/rules/rules.hpp"

namespace bullpen::piles::nim {

// The impartial game of a rule file with one pile. A heap that has ended has the value 0. Rules that plainly
// spell a subtraction game become one, so that its period can be proved. Throws InputError, now or when the
// values are computed, for a game without nim values: several piles, a memory, misère play, a cycle or play
// without end. With `only_moves` it is for a MisereGame, so the rules may be misère too.
std::unique_ptr<HeapGame> make_rule_game(Rules rules, bool only_moves = false);

// The same for rules with 'score' or 'player': the first player's lead when he starts, or else the outcome
// class.
std::unique_ptr<HeapSequence> make_rule_sequence(Rules rules);

}  // namespace bullpen::piles::nim
