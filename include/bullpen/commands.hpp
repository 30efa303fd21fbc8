// Every command as a function from options to a result. Link bullpen::commands.
//
//   #include <bullpen/commands.hpp>
//   #include <iostream>
//
//   int main() {
//     using namespace bullpen::commands;
//     Arguments arguments = {{"feedback", "wordle"}, {"time-limit", "60"}};
//     arguments.add_words("words", {"crane", "crate", "trace", "slate", "plate"});
//     const Result best = run_command("optimal", arguments);
//     std::cout << best.fields.at("total").integer() << '\n';   // prints 9
//     std::cout << best.trees[0].path("plate").back() << '\n';  // prints plate
//
//     const Result kayles = run_line("pile grundy --octal 0.77");
//     std::cout << bullpen::output::to_json(kayles.json().at("period")) << '\n';  // prints 12
//     std::cout << kayles.report().starts_with("<!DOCTYPE html>") << '\n';        // prints 1
//   }
#pragma once

#include "commands/run.hpp"
#include "output/field_path.hpp"
#include "output/json.hpp"
#include "runtime/machine.hpp"
