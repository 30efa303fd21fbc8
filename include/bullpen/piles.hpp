// Pile games: rule files, solving, questions and trees. Link bullpen::piles.
//
//   #include <bullpen/piles.hpp>
//   #include <iostream>
//
//   int main() {
//     using namespace bullpen::piles;
//     const RuleText text = load_rule_text("exam-two-piles");  // a bundled game, or a file's path
//     const PileGame game(compile_rules(text));
//     const std::vector<Question> questions = compile_questions(text, game.rules());
//     const Answers solved = answer_questions(game, questions, {}, {});
//     std::cout << solved.answers[1].text(game, Language::english) << '\n';  // prints 31, 34
//
//     const Position start = {7, 31};
//     std::cout << to_string(solve(game, start)->outcome(start).winner) << '\n';  // prints first
//   }
#pragma once

#include "piles/pile_game.hpp"
#include "piles/questions/answers.hpp"
#include "piles/rules/rule_file.hpp"
#include "piles/solve.hpp"
#include "piles/wording/tree_views.hpp"
#include "runtime/machine.hpp"
