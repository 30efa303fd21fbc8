#pragma once

#include <vector>

#include "engine/game.hpp"
#include "engine/table/guess_planes.hpp"

namespace bullpen::python {

// A secret's replies to all guesses, in code order. The engine's own table keeps anagrams together instead,
// and scoring a row afresh is quicker than putting one of its rows in order.
class ReplyRows {
 public:
  explicit ReplyRows(const engine::Game& game)
      : game_(game),
        planes_(game.feedback(), static_cast<int>(game.rules().alphabet.size()), game.codes()),
        bytes_(2 * planes_.width()) {}

  // Calls visit(guess, reply) for each guess.
  template <class Visit>
  void for_each_reply(engine::CodeId secret, Visit visit) {
    std::uint8_t* const low = bytes_.data();
    std::uint8_t* const high = low + planes_.width();
    planes_.score(game_.codes()[secret], 0, planes_.width(), low, high);
    const int high_weight = planes_.wide_replies() ? engine::kLowReplies : 0;
    for (std::size_t guess = 0, end = game_.codes().size(); guess < end; ++guess)
      visit(guess, static_cast<engine::Reply>(low[guess] + high_weight * high[guess]));
  }

 private:
  const engine::Game& game_;
  engine::GuessPlanes planes_;
  std::vector<std::uint8_t> bytes_;
};

}  // namespace bullpen::python
