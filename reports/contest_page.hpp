#pragma once

#include <string>

#include "output/html.hpp"
#include "reports/standings.hpp"

namespace bullpen::reports {

// What a run of `compare` set out to do, against which its page tells what is missing.
struct ContestPlan {
  std::vector<std::string> inputs;  // the options and files of the game, in words
  std::vector<std::string> names;
  bool measures_regret = false;
  std::optional<std::int64_t> repeat;
};

// Sentences on what the standings lack of the plan.
std::vector<std::string> missing_parts(const Standings& standings, const ContestPlan& plan);

// The page's chart of average against time, as a file of its own.
std::string figure_svg(const engine::Game& game, const Standings& standings, bool is_partial);

// One self-contained HTML page.
std::string contest_page(const engine::Game& game, const Standings& standings, const ContestPlan& plan,
                         output::PageOrigin origin);

}  // namespace bullpen::reports
