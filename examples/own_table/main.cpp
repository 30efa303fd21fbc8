// A game of one's own, from a function: own_table [PROOF]. A ship hides on a board of 6 by 6, and each shot
// is told how many moves of a king it is away.
#include <algorithm>
#include <bullpen/codes.hpp>
#include <bullpen/commands.hpp>
#include <cstdlib>
#include <iostream>

using namespace bullpen;

int main(int argc, char** argv) {
  std::vector<std::string> squares;
  for (const char file : std::string("abcdef")) {
    for (const char rank : std::string("123456")) squares.push_back({file, rank});
  }
  const auto distance = [](const std::string& ship, const std::string& shot) {
    return std::to_string(std::max(std::abs(ship[0] - shot[0]), std::abs(ship[1] - shot[1])));
  };
  try {
    engine::Rules rules = engine::Rules::from_function(distance, squares);

    // It is a game like any other. Here the ship need only be located, and not hit.
    rules.ending = engine::Ending::known;
    const RunControl control;
    const engine::Game game(rules);
    const engine::StrategyTree best =
        *strategies::search(engine::ResponseTable(game, control), {}, control).tree;
    std::cout << "located: total " << engine::summarize(best).total() << ", from " << game.text(best.guess)
              << '\n';

    // Every command takes its table too.
    commands::Arguments arguments;
    arguments.add_table(rules.table);
    if (argc > 1) arguments.entries.push_back({"proof", argv[1]});
    std::cout << "hit: total " << commands::run_command("optimal", arguments).fields.at("total").integer()
              << '\n';
  } catch (const Error& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
