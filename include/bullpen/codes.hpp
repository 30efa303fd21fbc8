// Code-breaking games: word lists, weights, scoring, strategies, the exact search, proofs, trees, regret and
// duels. Link bullpen::strategies.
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

#include "engine/feedback/rule.hpp"
#include "engine/game/game.hpp"
#include "engine/table/response_table.hpp"
#include "engine/trees/evaluator.hpp"
#include "engine/trees/formats/tree_file.hpp"
#include "engine/trees/verifier.hpp"
#include "engine/words/weights.hpp"
#include "engine/words/word_list.hpp"
#include "runtime/errors.hpp"
#include "runtime/machine.hpp"
#include "runtime/run_control.hpp"
#include "strategies/advice/advice.hpp"
#include "strategies/advice/guesser.hpp"
#include "strategies/bots/bot.hpp"
#include "strategies/contest/contest.hpp"
#include "strategies/contest/duel.hpp"
#include "strategies/contest/regret.hpp"
#include "strategies/one_step/heuristic.hpp"
#include "strategies/one_step/one_step.hpp"
#include "strategies/optimal/least_totals.hpp"
#include "strategies/optimal/proof/proof.hpp"
#include "strategies/optimal/ranking.hpp"
#include "strategies/optimal/search.hpp"
#include "strategies/registry.hpp"
