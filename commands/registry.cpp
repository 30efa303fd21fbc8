#include "commands/command.hpp"

namespace bullpen::commands {

// Each is defined in the file of its name.
// Code-breaking games:
Command compare_command();
Command optimal_command();
Command rank_command();
Command verify_command();
Command score_command();
Command suggest_command();
Command review_command();
Command puzzles_command();

// Pile games:
Command pile_solve_command();
Command pile_ask_command();
Command pile_tree_command();
Command pile_variants_command();
Command pile_grundy_command();

// Batches:
Command sweep_command();
Command merge_command();
Command reproduce_command();

const std::vector<Command>& all_commands() {
  static const std::vector<Command> commands = {
      compare_command(),     optimal_command(),  rank_command(),      verify_command(),
      score_command(),       suggest_command(),  review_command(),    puzzles_command(),
      pile_solve_command(),  pile_ask_command(), pile_tree_command(), pile_variants_command(),
      pile_grundy_command(), sweep_command(),    merge_command(),     reproduce_command()};
  return commands;
}

}  // namespace bullpen::commands
