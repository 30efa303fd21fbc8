#pragma once

#include <map>
#include <string>
#include <vector>

#include "engine/game.hpp"
#include "output/html.hpp"

namespace bullpen::reports {

// The games that a page draws: all those of the first few secrets, so that its players stand side by side.
class Boards {
 public:
  struct Board {
    output::Record summary;  // from game_fields
    output::List moves;      // from move_fields
  };

  // It may be dropped.
  void offer(const output::Record& summary, const output::List& moves);
  // Each holds the games of one secret, or one game whose secret is unknown.
  const std::vector<std::vector<Board>>& groups() const { return groups_; }
  std::size_t dropped() const { return dropped_; }

 private:
  std::vector<std::vector<Board>> groups_;
  std::map<std::string, std::size_t> group_of_secret_;
  std::size_t dropped_ = 0;
};

// `players` is from PlayerTotals, and `inputs` are facts on the rules.
std::string review_page(const engine::Game& game, const output::List& players, const Boards& boards,
                        const std::vector<std::string>& inputs, const output::PageOrigin& origin);

}  // namespace bullpen::reports
