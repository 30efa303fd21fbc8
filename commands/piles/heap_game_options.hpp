#pragma once

#include <memory>
#include <vector>

#include "commands/command.hpp"
#include "piles/nim/heap_game.hpp"
#include "piles/rules/rules.hpp"

namespace bullpen::commands {

// The options that choose a game on one heap. A rule file, the positional argument FILE, is one more way.
std::vector<Option> heap_game_options();

struct ChosenHeapGame {
  std::unique_ptr<piles::nim::HeapSequence> game;  // a HeapGame, if it is impartial and has no scores
  std::shared_ptr<const piles::Rules> file_rules;  // null unless it came from a rule file
  output::Record file_text;                        // what that file says
};

// Also describes the game in `rules`.
ChosenHeapGame heap_game_from(const Arguments& arguments, Files& files, output::Record& rules);

// That game in words, for a page.
std::string heap_rules_html(const output::Record& rules, const piles::Rules* file_rules);

}  // namespace bullpen::commands
