// Code-breaking games: strategies, the exact search, trees and regret. Link bullpen::strategies.
//
//   #include <bullpen/codes.hpp>
//   #include <iostream>
//
//   int main() {
//     using namespace bullpen;
//     const RunControl control;
//     const engine::Game game(engine::Rules::numeric("mastermind:3x6"));
//     const engine::ResponseTable table(game, control);
//
//     const engine::StrategyTree best = *strategies::search(table, {}, control).tree;
//     engine::save_tree("best.txt", game, best);
//     const engine::Verdict read_back = engine::verify(game, engine::read_tree_file("best.txt"));
//     std::cout << engine::summarize(*read_back.tree).total() << '\n';  // prints 854
//
//     const auto knuth = strategies::find_strategy("knuth").make({});
//     strategies::RegretMeter meter(table, &best, control);
//     const strategies::Regret regret = meter.measure(engine::evaluate(*knuth, table, control));
//     std::cout << *regret.optimum << '\n';  // prints 854
//   }
#pragma once

#include "engine/evaluator.hpp"
#include "formats/trees/tree_file.hpp"
#include "runtime/machine.hpp"
#include "strategies/contest/regret.hpp"
#include "strategies/one_step.hpp"
#include "strategies/one_step/part_scores.hpp"
#include "strategies/optimal/search.hpp"
#include "strategies/registry.hpp"
